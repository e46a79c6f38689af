package dev.plaudit;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.plaudit.internal.runtime.ClasspathResources;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps programs that were compiled against a release running. Every public type outside {@code internal} is offered. */
class OfferedApiTest {
    private static final List<Class<?>> OFFERED = new ClassFileImporter()
                    .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                    .withImportOption(location -> !location.contains("dev/plaudit/internal/"))
                    .importPackages("dev.plaudit")
                    .stream()
                    .<Class<?>>map(JavaClass::reflect)
                    .filter(ApiSignatures::isVisible)
                    .toList();

    private static final List<String> SIGNATURES =
            OFFERED.stream().flatMap(ApiSignatures::of).toList();

    private static final List<String> LISTED = ClasspathResources.text(OfferedApiTest.class, "offered-api.txt")
            .lines()
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .toList();

    @Test
    void everyListedSignatureIsStillThere() {
        assertThat(LISTED)
                .isNotEmpty()
                .filteredOn(line -> !SIGNATURES.contains(line))
                .as("signatures of offered-api.txt that have gone")
                .isEmpty();
    }

    @Test
    void noOfferedSignatureNamesAnInternalType() {
        assertThat(SIGNATURES).noneMatch(line -> line.contains("dev.plaudit.internal."));
    }

    @Test
    void everyPublicTypeOutsideInternalIsListed() {
        assertThat(OFFERED.stream().map(ApiSignatures::declaration).filter(line -> !LISTED.contains(line)))
                .as("types to move under dev.plaudit.internal, or lines to add to offered-api.txt")
                .isEmpty();
    }
}
