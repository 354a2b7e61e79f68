package dev.ergode.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.ergode");

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.ergode.(*)..").should().beFreeOfCycles().check(CLASSES);
        slices().matching("dev.ergode.stan.(*)").should().beFreeOfCycles().check(CLASSES);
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
                .layer("approximations")
                .definedBy("dev.ergode.approximation", "dev.ergode.checking")
                .layer("polytopes")
                .definedBy("dev.ergode.polytope")
                .layer("stan")
                .definedBy("dev.ergode.stan..")
                .layer("tables")
                .definedBy("dev.ergode.table")
                .layer("front ends")
                .definedBy("dev.ergode.glm", "dev.ergode.online", "dev.ergode.regression")
                .layer("search")
                .definedBy("dev.ergode.space", "dev.ergode.flow", "dev.ergode.surrogate", "dev.ergode.search")
                .layer("posteriors")
                .definedBy("dev.ergode.posterior")
                .layer("studies")
                .definedBy("dev.ergode.journal", "dev.ergode.study", "dev.ergode.program")
                .layer("reports")
                .definedBy("dev.ergode.chart", "dev.ergode.report", "dev.ergode.export")
                .layer("cli")
                .definedBy("dev.ergode.cli", "dev.ergode.cmdstan", "dev.ergode.lab")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("stan")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("front ends")
                .mayOnlyBeAccessedByLayers("stan", "cli")
                .whereLayer("tables")
                .mayOnlyBeAccessedByLayers("front ends", "studies", "cli")
                .whereLayer("reports")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("studies")
                .mayOnlyBeAccessedByLayers("reports", "cli")
                .whereLayer("posteriors")
                .mayOnlyBeAccessedByLayers("studies", "cli")
                .whereLayer("search")
                .mayOnlyBeAccessedByLayers("posteriors", "studies", "reports", "cli")
                .whereLayer("runner")
                .mayOnlyBeAccessedByLayers(
                        "front ends", "stan", "approximations", "polytopes", "posteriors", "studies", "reports", "cli")
                .whereLayer("methods")
                .mayOnlyBeAccessedByLayers("runner", "front ends", "polytopes", "search", "cli")
                .whereLayer("polytopes")
                .mayOnlyBeAccessedByLayers("search", "cli")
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
