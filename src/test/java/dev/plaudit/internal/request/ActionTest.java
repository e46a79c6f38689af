package dev.plaudit.internal.request;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * A forgotten action fails the build: each kind of request needs a handler, and each handler a row of {@link Action}.
 * {@code RightsTest} and {@code OpenApiTest} then fail on a row that they do not know.
 */
class ActionTest {
    @Test
    void everyKindOfRequestHasAHandler() {
        assertThat(Stream.of(Handlers.class.getDeclaredMethods())
                        .<Class<?>>map(method -> method.getParameterTypes()[0]))
                .hasSameElementsAs(records(Request.class).toList());
    }

    @Test
    void everyHandlerHasAnActionButThoseThatOnlyTheServiceCalls() {
        List<String> used = new ClassFileImporter()
                .importClass(Action.class).getMethodReferencesFromSelf().stream()
                        .filter(reference -> reference.getTargetOwner().isEquivalentTo(Handlers.class))
                        .map(reference -> reference.getName())
                        .toList();

        assertThat(Stream.of(Handlers.class.getDeclaredMethods()).map(Method::getName))
                .filteredOn(name -> !used.contains(name))
                .containsExactlyInAnyOrder("access", "charge", "watch");
    }

    private static Stream<Class<?>> records(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(ActionTest::records)
                : Stream.of(type);
    }
}
