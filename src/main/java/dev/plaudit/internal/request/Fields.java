package dev.plaudit.internal.request;

import dev.plaudit.internal.value.IdRules;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Word;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The named values of one request, from JSON or from a URL, read strictly: nothing is rounded or turned into
 * another type, and a value that nobody asks for is an error. A JSON null is the same as no value.
 */
public final class Fields {
    private static final int QUOTED_CHARS = 64;
    private static final int MAX_TYPES = 100;

    /** The values of one name in a URL. Unlike a JSON string, such text may stand for a number or a flag. */
    public record FromUrl(List<String> values) {}

    private final Map<String, Object> unread;

    /** Takes the map over, and empties it as it reads. */
    public Fields(Map<String, Object> values) {
        this.unread = values;
    }

    public static Fields of(String what, @Nullable Object json) {
        if (!((json instanceof JsonObject object ? object.getMap() : json) instanceof Map<?, ?> map)) {
            throw Problem.invalid(what + " must be a JSON object");
        }
        Map<String, Object> values = new HashMap<>();
        map.forEach((name, value) -> values.put(String.valueOf(name), value));
        return new Fields(values);
    }

    /** Reads with the parser, then refuses whatever it left. */
    public <T> T parse(Function<Fields, T> parser) {
        T parsed = parser.apply(this);
        if (!unread.isEmpty()) {
            throw unknown(unread.keySet().iterator().next());
        }
        return parsed;
    }

    public static Problem unknown(String field) {
        return Problem.invalid(field.substring(0, Math.min(field.length(), QUOTED_CHARS))
                + " is not a field or option that this request takes here");
    }

    public boolean has(String field) {
        unread.remove(field, null);
        return unread.containsKey(field);
    }

    /** Unlike {@link #has}, true for a JSON null too. */
    public boolean names(String field) {
        return unread.containsKey(field);
    }

    /** The unread values, and one that the caller may not give. */
    public Map<String, Object> with(String field, Object value) {
        if (has(field)) {
            throw unknown(field);
        }
        Map<String, Object> values = new HashMap<>(unread);
        values.put(field, value);
        return values;
    }

    public @Nullable Object raw(String field) {
        return unread.remove(field);
    }

    public String text(String field) {
        if (one(field) instanceof String text) {
            return text;
        }
        throw Problem.invalid(field + " must be a string");
    }

    /** A type. */
    public String name(String field) {
        return IdRules.name(field, text(field));
    }

    /** From the field {@code type}, which may be one or a list; null if it is not given. */
    public @Nullable List<String> types() {
        if (!has("type")) {
            return null;
        }
        return unread.get("type") instanceof String
                ? List.of(name("type"))
                : list("type", MAX_TYPES, item -> IdRules.name("type", item instanceof String text ? text : ""));
    }

    /** In the spelling that it is stored under. */
    public String reaction(String field) {
        return IdRules.reaction(field, text(field));
    }

    public String resourceId(String field) {
        return IdRules.resourceId(field, id(field, one(field)));
    }

    public String user(String field) {
        return IdRules.user(field, id(field, one(field)));
    }

    public @Nullable String optional(String field, BiFunction<Fields, String, String> reader) {
        return has(field) ? reader.apply(this, field) : null;
    }

    public boolean flag(String field, boolean fallback) {
        if (!has(field)) {
            return fallback;
        }
        return switch (literal(field, Boolean.class)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw Problem.invalid(field + " must be true or false");
        };
    }

    public int number(String field, int fallback, int min, int max) {
        if (!has(field)) {
            return fallback;
        }
        String digits = literal(field, Number.class);
        int number = digits.matches("\\d{1,9}") ? Integer.parseInt(digits) : -1;
        if (number < min || number > max) {
            throw Problem.invalid(field + " must be a whole number from " + min + " to " + max);
        }
        return number;
    }

    public <E extends Enum<E> & Word> E choice(String field, E fallback) {
        return choice(field, fallback, List.of(fallback.getDeclaringClass().getEnumConstants()));
    }

    public <E extends Word> E choice(String field, E fallback, List<E> choices) {
        String word = has(field) ? text(field) : fallback.word();
        return choices.stream()
                .filter(choice -> choice.word().equals(word))
                .findFirst()
                .orElseThrow(() -> Problem.invalid(field + " must be one of "
                        + choices.stream().map(Word::word).collect(Collectors.joining(", "))));
    }

    public Moment time(String field) {
        try {
            return Moment.parse(text(field));
        } catch (DateTimeException | ArithmeticException malformed) {
            throw Problem.invalid(field + " must be an RFC 3339 time, such as 2026-01-02T03:04:05Z");
        }
    }

    /** The values of an object whose names are the caller's own, in their order. */
    public <T> Map<String, T> map(String field, BiFunction<Fields, String, T> reader) {
        Object value = required(field);
        Fields entries = of(field, value);
        Map<String, T> values = new LinkedHashMap<>();
        ((Map<?, ?>) (value instanceof JsonObject object ? object.getMap() : value))
                .keySet()
                .forEach(name -> values.put(name.toString(), reader.apply(entries, name.toString())));
        return values;
    }

    public <T> T object(String field, Function<Fields, T> parser) {
        return of(field, required(field)).parse(parser);
    }

    public <T> List<T> list(String field, int max, Function<@Nullable Object, T> parser) {
        Object value = required(field);
        Object items = value instanceof FromUrl url ? url.values : value instanceof JsonArray a ? a.getList() : value;
        if (!(items instanceof List<?> list) || list.size() > max) {
            throw Problem.invalid(field + " must be a list of at most " + max + " items");
        }
        List<T> parsed = new ArrayList<>(list.size());
        for (Object item : list) {
            parsed.add(parser.apply(item));
        }
        return parsed;
    }

    /** From the fields {@code type} and {@code id}. */
    public Resource resource() {
        return new Resource(name("type"), resourceId("id"));
    }

    public List<Resource> resources(int max) {
        return list("resources", max, item -> of("each of resources", item).parse(Fields::resource));
    }

    static String id(String field, @Nullable Object value) {
        if (value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof BigInteger) {
            return value.toString();
        }
        throw Problem.invalid(field + " must be a string or an integer");
    }

    /** The spelling of a JSON value of that type or of a URL's text, and nothing for any other value. */
    private String literal(String field, Class<?> type) {
        boolean acceptable = unread.get(field) instanceof FromUrl || type.isInstance(unread.get(field));
        Object value = one(field);
        return acceptable ? value.toString() : "";
    }

    private Object one(String field) {
        Object value = required(field);
        if (!(value instanceof FromUrl url)) {
            return value;
        }
        if (url.values.size() > 1) {
            throw Problem.invalid(field + " must be given once");
        }
        return url.values.get(0);
    }

    private Object required(String field) {
        Object value = unread.remove(field);
        if (value == null) {
            throw Problem.invalid(field + " is required");
        }
        return value;
    }
}
