package dev.plaudit.internal.mysql.ranking;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of one resource that is not as it should be.
 *
 * @param expected null if there should be none
 * @param found null if there is none
 */
public record RowChange<T>(
        String id, @Nullable T expected, @Nullable T found) {
    /** @param key a row's primary key, from the resource's id on */
    static <T> List<RowChange<T>> between(List<T> stored, List<T> expected, Function<T, List<String>> key) {
        Map<List<String>, T> rest = new LinkedHashMap<>();
        stored.forEach(row -> rest.put(key.apply(row), row));
        List<RowChange<T>> changes = new ArrayList<>();
        for (T row : expected) {
            List<String> rowKey = key.apply(row);
            T found = rest.remove(rowKey);
            if (!row.equals(found)) {
                changes.add(new RowChange<>(rowKey.get(0), row, found));
            }
        }
        rest.forEach((rowKey, row) -> changes.add(new RowChange<>(rowKey.get(0), null, row)));
        return changes;
    }

    static <T> List<T> toWrite(List<RowChange<T>> changes) {
        return changes.stream()
                .flatMap(change -> Stream.ofNullable(change.expected))
                .toList();
    }

    static <T> List<T> toDelete(List<RowChange<T>> changes) {
        return changes.stream()
                .filter(change -> change.expected == null)
                .flatMap(change -> Stream.ofNullable(change.found))
                .toList();
    }
}
