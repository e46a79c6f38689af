package dev.plaudit.internal.tools.importer.mapping;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The command-line options that say how rows are read.
 *
 * @param type for rows that have none
 * @param renames for the type, the reaction and the op, what each of the source's own codes stands for
 * @param columns the operator's own choices; an empty name leaves the field without a column
 * @param ignoredColumns columns that serve no field, and that import need not ask about
 * @param where the values that each of these columns may have
 * @param deletedRowsUnlike whether a deleted row is an unlike, and not passed over
 */
public record MappingRules(
        @Nullable String type,
        Map<ImportField, Map<String, String>> renames,
        Map<ImportField, String> columns,
        List<String> ignoredColumns,
        Map<String, Set<String>> where,
        boolean deletedRowsUnlike,
        BigDecimal amountScale,
        TimeParser times) {
    public Map<String, String> renames(ImportField field) {
        return renames.getOrDefault(field, Map.of());
    }

    /** Whether the operator has said that no column gives the field. */
    public boolean leavesOut(ImportField field) {
        return "".equals(columns.get(field));
    }

    /** Whether the users' or the resources' column is at this path of a JSON object, or below it. */
    public boolean leadsToIds(String path) {
        return Stream.of(ImportField.USER, ImportField.RESOURCE)
                .anyMatch(field -> columns.containsKey(field)
                        ? ImportField.isWithin(columns.get(field), path)
                        : field.hasAlias(path));
    }

    /** Whether an object at this path is a field's value, as {@code {"by": 7}} may be that of {@code deleted}. */
    public boolean readsWhole(String path) {
        return columns.containsValue(path) && !leadsToIds(path);
    }
}
