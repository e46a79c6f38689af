package dev.plaudit.internal.tools.importer.review;

import dev.plaudit.internal.tools.client.ShellQuoting;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.importer.mapping.ImportField;
import dev.plaudit.internal.tools.importer.mapping.MappedRow;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.mapping.RowShape;
import dev.plaudit.model.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Watches the rows go by, and objects where the options seem to misread them. */
public final class RowReview {
    /** JSON Lines can have any number of different keys. */
    private static final int MAX_COLUMNS = 500;

    private static final int SHOWN_TYPES = 5;

    /** Rows that are outnumbered by this factor are exceptions, and settle no doubt about the rest. */
    private static final int OUTNUMBERED = 20;

    private static final List<ImportField> IDS = List.of(ImportField.RESOURCE, ImportField.USER, ImportField.OWNER);

    private final MappingRules rules;
    private final Map<String, UnusedColumn> unused = new LinkedHashMap<>();
    private final Set<String> otherTypes = new LinkedHashSet<>();

    private String typeColumn = "";
    private long rowsOfTypeOption;
    private long rowsOfOtherTypes;
    private long mappedRows;
    private long unmappedRows;
    private @Nullable String missingColumn;
    private @Nullable String escapedId;
    private long writtenRows;

    public RowReview(MappingRules rules) {
        this.rules = rules;
    }

    /** A JSON line that lacks a column is a bad row. If nearly all do, an option is missing. */
    public void addUnmapped(Problem problem) {
        missingColumn = missingColumn == null ? problem.detail() : missingColumn;
        unmappedRows++;
    }

    /** Any row that has the columns it needs. */
    public void add(MappedRow row) {
        mappedRows++;

        if (rules.type() != null && !rules.columns().containsKey(ImportField.TYPE) && row.has(ImportField.TYPE)) {
            noteType(row);
        }
        if (escapedId == null && row.row().mayHoldEscapes()) {
            for (ImportField id : IDS) {
                if (row.text(id).contains("\\\\")) {
                    escapedId = row.row().location() + ": " + id + " " + TerminalText.value(row.text(id));
                }
            }
        }
    }

    /** A row that is about to add a like or to set attributes. What is passed over, or unlikes, cannot add a wrong one. */
    public void addWritten(MappedRow row) {
        writtenRows++;
        boolean undated = row.columns().shape() == RowShape.LIKE
                && !row.columns().has(ImportField.LIKED_AT)
                && !rules.leavesOut(ImportField.LIKED_AT);
        for (int position : row.columns().unexplained()) {
            String name = row.row().names().get(position);
            if (unused.size() < MAX_COLUMNS || unused.containsKey(name)) {
                unused.computeIfAbsent(name, UnusedColumn::new)
                        .add(row.row().cells().get(position).code(), undated);
            }
        }
    }

    /** About the rows so far. Each names the cause and the option to add. */
    public List<String> objections() {
        List<String> objections = new ArrayList<>();
        if (missingColumn != null && OUTNUMBERED * mappedRows <= unmappedRows) {
            objections.add(missingColumn);
        }
        boolean likeReactions = otherTypes.stream()
                .anyMatch(type -> UnusedColumn.VOTE_VALUE.matcher(type).matches());
        if (!otherTypes.isEmpty() && (likeReactions || OUTNUMBERED * rowsOfTypeOption <= rowsOfOtherTypes)) {
            objections.add(overriddenType());
        }
        if (escapedId != null) {
            objections.add(
                    escapedId + " holds two backslashes, which mysql -B, INTO OUTFILE and psql's COPY write for one; "
                            + "add --unescape if the file comes from those, or else --no-unescape");
        }
        unused.values().forEach(column -> column.objection(writtenRows).ifPresent(objections::add));
        return objections;
    }

    private void noteType(MappedRow row) {
        String type = row.text(ImportField.TYPE);
        if (row.renamed(ImportField.TYPE).equals(rules.type())) {
            rowsOfTypeOption++;
        } else if (!rules.renames(ImportField.TYPE).containsKey(type)) {
            rowsOfOtherTypes++;
            if (otherTypes.size() < SHOWN_TYPES && otherTypes.add(type)) {
                typeColumn = row.columns().nameOf(ImportField.TYPE);
            }
        }
    }

    private String overriddenType() {
        String column = ShellQuoting.line(List.of(typeColumn));
        return "column " + TerminalText.value(typeColumn) + " (" + TerminalText.values(otherTypes.stream())
                + ") overrides --type " + rules.type() + "; add --column reaction=" + column
                + " if it holds reactions, --column type=" + column
                + " if it holds types, or --column type= to ignore it";
    }
}
