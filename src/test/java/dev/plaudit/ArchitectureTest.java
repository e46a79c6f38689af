package dev.plaudit;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.vertx.core.Future;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.plaudit");

    /** The root package and cli wire the others together, and may use any. */
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("model", ""),
            Map.entry("config", "model"),
            Map.entry("support", "model"),
            Map.entry("bus", "model support"),
            Map.entry("redis", "model support config"),
            Map.entry("mysql", "model support config"),
            Map.entry("like", "model support config bus redis mysql"),
            Map.entry("persistence", "model support config bus redis mysql"),
            Map.entry("http", "model support config bus"),
            Map.entry("transfer", "model support config"),
            Map.entry("local", "support config"));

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
                .dependOnClassesThat(resideInAPackage("dev.plaudit..").and(resideOutsideOfPackages(allowed)))
                .check(PRODUCT);
    }

    @Test
    void noTimeoutTakesAVerticlesStateToAnotherThread() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..transfer..")
                .should()
                .callMethod(Future.class, "timeout", long.class, TimeUnit.class)
                .check(PRODUCT);
    }

    @Test
    void everyPackageHasARule() {
        assertThat(PRODUCT.getPackage("dev.plaudit").getSubpackages())
                .map(found -> found.getRelativeName())
                .filteredOn(name -> !name.equals("cli"))
                .containsExactlyInAnyOrderElementsOf(packages());
    }

    private static String tree(String name) {
        return "dev.plaudit." + name + "..";
    }
}
