package dev.plaudit.internal.tools.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.row.Cell;
import java.util.Arrays;

/** A Redis key with one gap, where the resource's id stands. */
public record KeyPattern(String before, String after) {

    /** The gap is a star or, with no star, a name in braces. Beside a star, braces are the key's own hash tag. */
    public static KeyPattern parse(String pattern) {
        String[] parts = pattern.split(pattern.contains("*") ? "\\*" : "\\{\\w+}", -1);
        if (parts.length != 2) {
            throw new SettingsException("--pattern must have one * where the resource's id stands: 'post:likes:*'");
        }
        return new KeyPattern(parts[0], parts[1]);
    }

    String glob() {
        return literal(before) + "*" + literal(after);
    }

    Cell resource(byte[] key) {
        int end = key.length - after.getBytes(UTF_8).length;
        return Cell.ofUtf8(Arrays.copyOfRange(key, before.getBytes(UTF_8).length, end));
    }

    private static String literal(String text) {
        return text.replaceAll("[\\\\?\\[\\]]", "\\\\$0");
    }
}
