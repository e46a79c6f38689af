package dev.plaudit.internal.tools.row;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A JSON object as a row of cells. */
public final class JsonRow {
    private static final Map<String, String> PROFILE = Map.of("name", "profileName", "avatarUrl", "profileAvatarUrl");

    /** How mongoexport wraps ids, times and numbers, as in {@code {"$oid": "..."}}. */
    private static final Set<String> WRAPPERS = Set.of("$oid", "$date", "$numberLong", "$numberInt", "$uuid");

    private JsonRow() {}

    public static InputRow of(String location, JsonNode object) {
        List<String> names = new ArrayList<>();
        List<Cell> cells = new ArrayList<>();
        flatten(object, (name, value) -> {
            names.add(name);
            cells.add(cell(value));
        });
        return new InputRow(location, names, cells);
    }

    /** Visits the object's values by their column names. */
    static void flatten(JsonNode object, BiConsumer<String, JsonNode> column) {
        object.forEachEntry((name, value) -> {
            if (name.equals("profile") && value.isObject()) {
                value.forEachEntry((part, text) -> column.accept(PROFILE.getOrDefault(part, "profile." + part), text));
            } else {
                column.accept(name, value);
            }
        });
    }

    private static Cell cell(JsonNode value) {
        if (value.isNull()) {
            return Cell.EMPTY;
        }
        String text = textOf(value);
        return text != null ? Cell.of(text) : new Cell(value.toString(), "is neither a string nor a whole number");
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
