package dev.plaudit.internal.mysql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.plaudit.internal.mysql.connection.RowValues;
import io.vertx.sqlclient.Row;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns that hold a JSON object of reactions and numbers. They are ASCII, whatever the reactions are. */
public final class ReactionColumns {
    private static final ObjectMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final TypeReference<LinkedHashMap<String, Integer>> CHOICE = new TypeReference<>() {};
    private static final TypeReference<LinkedHashMap<String, Long>> TOTALS = new TypeReference<>() {};

    private ReactionColumns() {}

    public static @Nullable String encode(@Nullable Map<String, ? extends Number> numbers) {
        try {
            return numbers == null ? null : JSON.writeValueAsString(numbers);
        } catch (JsonProcessingException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** A {@code chosen} or {@code previous} column. */
    public static @Nullable Map<String, Integer> choice(Row row, int column) {
        return row.getValue(column) == null ? null : decode(RowValues.text(row, column), CHOICE);
    }

    /** A {@code reactions} or {@code amounts} column. */
    public static Map<String, Long> totals(String json) {
        return decode(json, TOTALS);
    }

    private static <T> T decode(String json, TypeReference<T> type) {
        try {
            return JSON.readValue(json, type);
        } catch (JsonProcessingException damaged) {
            throw new IllegalStateException("a column of reactions is not a JSON object of numbers", damaged);
        }
    }
}
