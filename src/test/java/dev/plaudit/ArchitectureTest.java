package dev.plaudit;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the layout that docs/architecture.md describes. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.plaudit");

    /** What each package under {@code internal} may use, besides the offered types. {@code tools} may use any. */
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("value", ""),
            Map.entry("runtime", ""),
            Map.entry("types", "value"),
            Map.entry("rules", "value types"),
            Map.entry("request", "value types runtime"),
            Map.entry("auth", "value runtime request"),
            Map.entry("redis", "value types rules runtime"),
            Map.entry("mysql", "value types runtime"),
            Map.entry("http", "value runtime request auth"),
            Map.entry("like", "value types rules runtime request redis mysql"),
            Map.entry("persistence", "value types runtime request redis mysql"));

    static Set<String> packages() {
        return MAY_USE.keySet();
    }

    @ParameterizedTest
    @MethodSource("packages")
    void aPackageUsesOnlyThoseBelowIt(String name) {
        String[] allowed = Stream.of((name + " " + MAY_USE.get(name)).split(" "))
                .map(ArchitectureTest::tree)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(tree(name))
                .should()
                .dependOnClassesThat(resideInAPackage("dev.plaudit.internal..").and(resideOutsideOfPackages(allowed)))
                .check(PRODUCT);
    }

    @Test
    void everyPackageHasARule() {
        assertThat(PRODUCT.getPackage("dev.plaudit.internal").getSubpackages())
                .map(found -> found.getRelativeName())
                .filteredOn(name -> !name.equals("tools"))
                .containsExactlyInAnyOrderElementsOf(packages());
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.plaudit.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void everyPackageSaysWhatItIsFor() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.tryGetPackageInfo().isPresent());
    }

    @Test
    void noTwoTypesShareASimpleName() {
        Map<String, List<String>> byName = PRODUCT.stream()
                .filter(type ->
                        !type.isAnonymousClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(
                        JavaClass::getSimpleName, Collectors.mapping(JavaClass::getName, Collectors.toList())));

        assertThat(byName.values())
                .filteredOn(types -> types.size() > 1)
                .as("types that share a name")
                .isEmpty();
    }

    @Test
    void onlyTheCodecKnowsThatAProfileIsKeptAsAResource() {
        noClasses()
                .that()
                .doNotHaveSimpleName("ProfileEntries")
                .and()
                .resideOutsideOfPackage(tree("tools"))
                .should()
                .callMethod(Resource.class, "profileOf", String.class)
                .orShould()
                .callMethod(Resource.class, "isProfile")
                .check(PRODUCT);
    }

    /** See {@code Futures.within}. */
    @Test
    void noTimeoutTakesAVerticlesStateToAnotherThread() {
        noClasses()
                .that()
                .resideOutsideOfPackage(tree("tools"))
                .should()
                .callMethod(Future.class, "timeout", long.class, TimeUnit.class)
                .check(PRODUCT);
    }

    /** {@code ConnectionMeter} needs a connection's Netty channel, and {@code Tracing} a context of its own for each request. */
    @Test
    void onlyTwoClassesUseTheInternalsOfVertx() {
        noClasses()
                .that()
                .doNotHaveSimpleName("ConnectionMeter")
                .and()
                .doNotHaveSimpleName("Tracing")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.vertx..impl..", "io.vertx..internal..")
                .check(PRODUCT);
    }

    private static String tree(String name) {
        return "dev.plaudit.internal." + name + "..";
    }

    /** See {@code MySqlClock}. */
    @Test
    void noNodesOwnClockSchedulesSharedWork() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        Stream.of("persistence.fold", "persistence.upkeep", "mysql.fold", "mysql.ranking", "mysql.log")
                                .map(ArchitectureTest::tree)
                                .toArray(String[]::new))
                .should()
                .callMethod(Moment.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(PRODUCT);
    }
}
