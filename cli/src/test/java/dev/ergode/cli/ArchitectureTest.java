package dev.ergode.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.ergode");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.ergode.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void methodsKnowNothingOfFrontEndsAndNothingKnowsTheCommandLine() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("numerics")
                .definedBy("dev.ergode.numerics")
                .layer("model")
                .definedBy("dev.ergode.model")
                .layer("methods")
                .definedBy("dev.ergode.dynamics", "dev.ergode.adaptation")
                .layer("results")
                .definedBy("dev.ergode.store", "dev.ergode.draws", "dev.ergode.diagnostics")
                .layer("runner")
                .definedBy("dev.ergode.sampling")
                .layer("front ends")
                .definedBy("dev.ergode.table", "dev.ergode.glm", "dev.ergode.regression")
                .layer("cli")
                .definedBy("dev.ergode.cli")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("front ends")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("runner")
                .mayOnlyBeAccessedByLayers("front ends", "cli")
                .whereLayer("methods")
                .mayOnlyBeAccessedByLayers("runner")
                .whereLayer("model")
                .mayOnlyAccessLayers("numerics")
                .whereLayer("numerics")
                .mayNotAccessAnyLayer()
                .check(CLASSES);
    }

    @Test
    void onlyTheVectorKernelsTouchTheIncubator() {
        noClasses()
                .that()
                .haveNameNotMatching("dev\\.ergode\\.numerics\\.Vector.*")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator..")
                .check(CLASSES);
    }
}
