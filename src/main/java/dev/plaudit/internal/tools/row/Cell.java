package dev.plaudit.internal.tools.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** @param defect why the text cannot be trusted as an id; it may still be a good time, or in a column nobody reads */
public record Cell(String text, @Nullable String defect) {
    public static final Cell EMPTY = of("");

    public static Cell of(String text) {
        return new Cell(text, null);
    }

    public static Cell ofUtf8(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return new Cell(text, Arrays.equals(text.getBytes(UTF_8), bytes) ? null : "is binary, not UTF-8 text");
    }
}
