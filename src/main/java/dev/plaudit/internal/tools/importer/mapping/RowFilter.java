package dev.plaudit.internal.tools.importer.mapping;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The --where options: a row passes if each of those columns has one of its values, and a missing one counts as empty.
 * Since it sees every row, it also knows which columns that options name were never there.
 */
public final class RowFilter {
    private final MappingRules rules;
    private final Map<String, String> optionsByUnseenColumn = new TreeMap<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private List<String> names = List.of();
    private boolean sawColumns;

    public RowFilter(MappingRules rules) {
        this.rules = rules;
        rules.columns().forEach((field, column) -> optionsByUnseenColumn.put(column, "--column " + field));
        rules.where().keySet().forEach(column -> optionsByUnseenColumn.put(column, "--where"));
        optionsByUnseenColumn.remove("");
    }

    public boolean accepts(InputRow row) {
        locateColumns(row.names());
        return positions.entrySet().stream().allMatch(column -> {
            Cell cell = column.getValue() < 0 ? Cell.EMPTY : row.cells().get(column.getValue());
            Set<String> allowed = requireNonNull(rules.where().get(column.getKey()));
            return allowed.contains(cell.text()) || allowed.contains(cell.code());
        });
    }

    public void locateColumns(List<String> rowNames) {
        if (rowNames.isEmpty() || !rowNames.equals(names)) {
            names = rowNames;
            sawColumns |= !names.isEmpty();
            optionsByUnseenColumn.keySet().removeIf(column -> position(column) >= 0);
            rules.where().keySet().forEach(column -> positions.put(column, position(column)));
        }
    }

    /** A mistyped name would otherwise pass over every row, or leave a field empty. */
    public void requireColumns() {
        optionsByUnseenColumn.forEach((column, option) -> {
            if (sawColumns) {
                throw new CommandException("no column is named " + TerminalText.value(column) + " among those found: "
                        + TerminalText.values(names.stream()) + "; check " + option);
            }
        });
    }

    private int position(String column) {
        return names.contains(column)
                ? names.indexOf(column)
                : names.stream().map(ImportField::normalised).toList().indexOf(ImportField.normalised(column));
    }
}
