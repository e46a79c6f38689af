package dev.plaudit.internal.tools.row;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A JSON object as a row. What is nested has a column for each path, such as {@code like.userId}. */
public final class JsonRow {
    /** A larger object, or one at a longer path, is one value: its keys are data, not names. */
    private static final int MAX_KEYS = 200;

    private static final int MAX_PATH_CHARS = 200;

    /** The objects in exports and in the log that are one value. */
    private static final Set<String> OWN_VALUES = Set.of("chosen", "previous", "hidden", "block");

    private static final Map<String, String> PROFILE =
            Map.of("profile.name", "profileName", "profile.avatarUrl", "profileAvatarUrl");

    /** How mongoexport wraps ids, times and numbers, as in {@code {"$oid": "..."}}. */
    private static final Set<String> WRAPPERS = Set.of("$oid", "$date", "$numberLong", "$numberInt", "$uuid");

    public record JsonColumn(String name, JsonNode value, Cell cell) {}

    private final List<JsonColumn> columns = new ArrayList<>();
    private final Predicate<String> keptWhole;

    private JsonRow(Predicate<String> keptWhole) {
        this.keptWhole = keptWhole;
    }

    /** @param keptWhole the paths at which an object is one value */
    public static JsonRow of(JsonNode object, Predicate<String> keptWhole) {
        JsonRow row = new JsonRow(keptWhole);
        object.forEachEntry(row::add);
        return row;
    }

    /** The lists at these paths, the shortest first. */
    public List<JsonColumn> lists(Predicate<String> paths) {
        return columns.stream()
                .filter(column -> column.value.isArray() && paths.test(column.name))
                .sorted(Comparator.comparingInt(column -> column.value.size()))
                .toList();
    }

    /** This row with one item in the list's place. An item that is a list stays one value, since it may be an id and its time. */
    public JsonRow withItem(JsonColumn list, int index) {
        JsonRow row = new JsonRow(keptWhole);
        columns.stream().filter(column -> !column.name.equals(list.name)).forEach(row.columns::add);
        JsonNode item = list.value.get(index);
        row.add(list.name, item.isArray() ? new POJONode(item) : item);
        return row;
    }

    /** With nothing kept whole but what Plaudit itself writes so. */
    public static InputRow ofExport(String location, JsonNode line) {
        return of(line, path -> false).toInputRow(location, false);
    }

    public InputRow toInputRow(String location, boolean mayHoldEscapes) {
        return new InputRow(
                location,
                columns.stream().map(JsonColumn::name).toList(),
                columns.stream().map(JsonColumn::cell).toList(),
                mayHoldEscapes);
    }

    private void add(String path, JsonNode value) {
        String text = value.isNull() ? "" : textOf(value);
        boolean nests = text == null
                && value.isObject()
                && !value.isEmpty()
                && value.size() <= MAX_KEYS
                && path.length() <= MAX_PATH_CHARS;
        if (nests && !OWN_VALUES.contains(path) && !keptWhole.test(path)) {
            value.forEachEntry((name, inner) -> add(path + "." + name, inner));
        } else {
            Cell cell =
                    text != null ? Cell.of(text) : new Cell(value.toString(), "is neither a string nor a whole number");
            columns.add(new JsonColumn(PROFILE.getOrDefault(path, path), value, cell));
        }
    }

    /** Null unless it is a string or a whole number, bare or wrapped. */
    private static @Nullable String textOf(JsonNode value) {
        if (value.isTextual() || value.isIntegralNumber()) {
            return value.asText();
        }
        String name = value.isObject() && value.size() == 1 ? value.fieldNames().next() : "";
        String text = WRAPPERS.contains(name) ? textOf(value.path(name)) : null;
        boolean millis = text != null && name.equals("$date") && text.matches("-?\\d{1,18}");
        return millis ? Instant.ofEpochMilli(Long.parseLong(text)).toString() : text;
    }
}
