package dev.plaudit.internal.value.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.model.Problem;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Packs a few ids into one URL-safe word. Ids hold no control characters, so a line feed can part them. */
public final class Cursor {
    private Cursor() {}

    public static String of(Object... parts) {
        String text = Stream.of(parts).map(String::valueOf).collect(Collectors.joining("\n"));
        return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
    }

    /** @param reader may throw IllegalArgumentException at parts that make no sense */
    public static <T> T read(String cursor, int parts, Function<List<String>, T> reader) {
        try {
            String[] found = new String(Base64.getUrlDecoder().decode(cursor), UTF_8).split("\n", -1);
            if (found.length == parts) {
                return reader.apply(List.of(found));
            }
        } catch (IllegalArgumentException malformed) {
            throw refusal();
        }
        throw refusal();
    }

    public static Problem refusal() {
        return Problem.invalid("cursor must be the next of an earlier page of the same list, in the same order");
    }
}
