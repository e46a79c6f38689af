package dev.plaudit.internal.http.rest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.request.Fields;
import dev.plaudit.model.Problem;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decodes a request's path and query strictly. Vert.x would drop dot segments, turn invalid UTF-8 into U+FFFD and split a
 * query at semicolons, and each of those can turn one id into another.
 */
final class RequestTarget {
    private RequestTarget() {}

    static List<String> segments(String path) {
        List<String> segments = new ArrayList<>(8);
        boolean plain = isPlain(path);
        for (int start = 1; start <= path.length(); ) {
            int end = indexOrEnd(path, '/', start);
            String raw = path.substring(start, end);
            String segment = plain ? raw : decode(raw.replace("+", "%2B"), "the path");
            if (segment.isEmpty() || segment.equals(".") || segment.equals("..")) {
                throw Problem.invalid("the path must not have an empty or a dot segment");
            }
            segments.add(segment);
            start = end + 1;
        }
        return segments;
    }

    /** Adds each option to the fields, as a {@link Fields.FromUrl}. Throws a 400 for one that is not allowed. */
    static void addOptions(String query, Set<String> allowed, Map<String, Object> fields) {
        boolean plain = isPlain(query);
        String prefix = "&";
        List<String> values = new ArrayList<>(0);
        for (int start = 0; start < query.length(); ) {
            int end = indexOrEnd(query, '&', start);
            if (end > start) {
                // A feed repeats one name, which is looked up once.
                if (!query.startsWith(prefix, start)) {
                    String rawName = query.substring(start, Math.min(end, indexOrEnd(query, '=', start)));
                    values = valuesOf(plain ? rawName : decode(rawName, "the query"), allowed, fields);
                    prefix = rawName + '=';
                }
                String raw = query.substring(Math.min(end, start + prefix.length()), end);
                values.add(plain ? raw : decode(raw, "the query"));
            }
            start = end + 1;
        }
    }

    private static List<String> valuesOf(String name, Set<String> allowed, Map<String, Object> fields) {
        if (!allowed.contains(name)) {
            throw Fields.unknown(name);
        }
        return ((Fields.FromUrl) fields.computeIfAbsent(name, first -> new Fields.FromUrl(new ArrayList<>()))).values();
    }

    private static int indexOrEnd(String text, char wanted, int from) {
        int index = text.indexOf(wanted, from);
        return index < 0 ? text.length() : index;
    }

    /** Each char of a request line stands for one byte. */
    private static String decode(String raw, String where) {
        if (isPlain(raw)) {
            return raw;
        }
        try {
            String bytes = URLDecoder.decode(raw, ISO_8859_1);
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes.getBytes(ISO_8859_1)))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException malformed) {
            throw Problem.invalid(where + " must be percent-encoded UTF-8");
        }
    }

    private static boolean isPlain(String raw) {
        int bits = 0;
        for (int i = 0; i < raw.length(); i++) {
            bits |= raw.charAt(i);
        }
        return bits < 0x80 && raw.indexOf('%') < 0 && raw.indexOf('+') < 0;
    }
}
