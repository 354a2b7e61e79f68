package dev.ergode.cli;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublicTypesTest {
    private static final Path JAVA_PAGE = Path.of("../docs/java.md");
    private static final Set<String> CALLED_BY_GENERATED_CODE =
            Set.of("dev.ergode.stan.code.Loops", "dev.ergode.stan.code.Support");
    private static final Set<String> READ_BY_THE_COVERAGE_TEST =
            Set.of("dev.ergode.stan.check.Absent", "dev.ergode.stan.check.HigherOrder");

    @Test
    void aPublicTypeIsDocumentedOrServesAnotherPackage() throws IOException {
        JavaClasses classes = ArchitectureTest.CLASSES;
        Set<String> needed = new HashSet<>(CALLED_BY_GENERATED_CODE);
        needed.addAll(READ_BY_THE_COVERAGE_TEST);
        classes.forEach(user -> typesUsedBy(user)
                .filter(type -> !type.getPackageName().equals(user.getPackageName()))
                .forEach(type -> needed.add(type.getName().replaceFirst("\\$.*", ""))));
        // These modules are built after this one.
        for (String module : List.of("spark", "benchmarks")) {
            needed.addAll(matches("dev\\.ergode\\.[\\w.]+", Path.of("..", module, "src/main")));
        }
        Set<String> documented = new HashSet<>();
        for (String code : matches("(?s)```.*?```|`[^`]+`", JAVA_PAGE)) {
            documented.addAll(List.of(code.split("\\W+")));
        }

        assertThat(classes)
                .filteredOn(
                        type -> type.isTopLevelClass() && type.getModifiers().contains(PUBLIC))
                .isNotEmpty()
                .filteredOn(type -> !needed.contains(type.getName()) && !documented.contains(type.getSimpleName()))
                .as("public types to hide, or to name in docs/java.md")
                .isEmpty();
    }

    @Test
    void theCallsThatTheJavaPageListsArePublic() throws IOException {
        List<String> methods = ArchitectureTest.CLASSES.stream()
                .filter(type -> type.getModifiers().contains(PUBLIC))
                .flatMap(type -> type.getMethods().stream())
                .filter(method -> method.getModifiers().contains(PUBLIC))
                .map(JavaMethod::getName)
                .toList();

        assertThat(matches("(?<=`|`\\w{1,40}\\.)[a-z]\\w+(?=\\()", JAVA_PAGE))
                .contains("summary", "ofValues")
                .isSubsetOf(methods);
    }

    /** Also the parameters and results of what it calls, which it need not name. */
    private static Stream<JavaClass> typesUsedBy(JavaClass user) {
        return Stream.concat(
                user.getDirectDependenciesFromSelf().stream()
                        .map(use -> use.getTargetClass().getBaseComponentType()),
                user.getCodeUnitCallsFromSelf().stream()
                        .flatMap(call -> call.getTarget().resolveMember().stream())
                        .flatMap(called -> called.getAllInvolvedRawTypes().stream()));
    }

    private static List<String> matches(String pattern, Path fileOrFolder) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(fileOrFolder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Pattern.compile(pattern)
                        .matcher(Files.readString(file))
                        .results()
                        .map(MatchResult::group)
                        .forEach(found::add);
            }
        }
        return found;
    }
}
