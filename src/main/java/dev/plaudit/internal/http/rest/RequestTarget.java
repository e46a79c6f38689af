package dev.plaudit.internal.http.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.model.Problem;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request's path and query, decoded strictly. Vert.x would drop dot segments, turn invalid UTF-8 into U+FFFD and split
 * a query at semicolons, and each of those can turn one id into another.
 */
record RequestTarget(List<String> segments, Map<String, List<String>> query) {
    static RequestTarget of(String path, @Nullable String query) {
        List<String> segments = new ArrayList<>(6);
        for (String raw : path.substring(1).split("/", -1)) {
            String segment = decode(raw, "the path");
            if (segment.isEmpty() || segment.equals(".") || segment.equals("..")) {
                throw Problem.invalid("the path must not have an empty or a dot segment");
            }
            segments.add(segment);
        }
        return new RequestTarget(segments, query == null ? Map.of() : options(query));
    }

    private static Map<String, List<String>> options(String query) {
        Map<String, List<String>> options = new HashMap<>();
        for (String pair : query.replace('+', ' ').split("&", -1)) {
            int equals = pair.indexOf('=');
            if (!pair.isEmpty()) {
                options.computeIfAbsent(
                                decode(equals < 0 ? pair : pair.substring(0, equals), "the query"),
                                name -> new ArrayList<>())
                        .add(equals < 0 ? "" : decode(pair.substring(equals + 1), "the query"));
            }
        }
        return options;
    }

    /** Each char of a request line stands for one byte. */
    private static String decode(String raw, String where) {
        if (isPlain(raw)) {
            return raw;
        }
        try {
            String bytes = URLDecoder.decode(raw.replace("+", "%2B"), StandardCharsets.ISO_8859_1);
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.getBytes(StandardCharsets.ISO_8859_1)))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException malformed) {
            throw Problem.invalid(where + " must be percent-encoded UTF-8");
        }
    }

    private static boolean isPlain(String raw) {
        for (int i = 0; i < raw.length(); i++) {
            if (raw.charAt(i) == '%' || raw.charAt(i) > '~') {
                return false;
            }
        }
        return true;
    }
}
