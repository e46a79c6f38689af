package dev.plaudit.internal.tools.importer.mapping;

import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The --where options. A row passes if each of those columns has one of its values; a missing one counts as empty. */
public final class RowFilter {
    private final Map<String, Set<String>> conditions;
    private final Set<String> foundColumns = new HashSet<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private List<String> names = List.of();

    public RowFilter(MappingRules rules) {
        this.conditions = rules.where();
    }

    public boolean accepts(InputRow row) {
        if (conditions.isEmpty()) {
            return true;
        }
        locateColumns(row.names());
        return conditions.entrySet().stream().allMatch(condition -> {
            Integer position = positions.get(condition.getKey());
            Cell cell = position == null ? Cell.EMPTY : row.cells().get(position);
            return condition.getValue().contains(cell.text())
                    || condition.getValue().contains(cell.code());
        });
    }

    public void locateColumns(List<String> rowNames) {
        if (rowNames.equals(names)) {
            return;
        }
        names = rowNames;
        positions.clear();
        for (String column : conditions.keySet()) {
            int position = names.contains(column)
                    ? names.indexOf(column)
                    : names.stream().map(ImportField::normalised).toList().indexOf(ImportField.normalised(column));
            if (position >= 0) {
                positions.put(column, position);
                foundColumns.add(column);
            }
        }
    }

    /** A mistyped name would otherwise pass over every row, or none. */
    public void requireColumns() {
        for (String column : conditions.keySet()) {
            if (!names.isEmpty() && !foundColumns.contains(column)) {
                throw new CommandException("no column is named " + TerminalText.value(column) + " among those found: "
                        + TerminalText.values(names.stream()) + "; check --where");
            }
        }
    }
}
