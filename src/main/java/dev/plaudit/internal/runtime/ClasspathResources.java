package dev.plaudit.internal.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

public final class ClasspathResources {
    private ClasspathResources() {}

    /** A text file in the jar, beside the class. */
    public static String text(Class<?> neighbour, String name) {
        try (InputStream in = requireNonNull(neighbour.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
