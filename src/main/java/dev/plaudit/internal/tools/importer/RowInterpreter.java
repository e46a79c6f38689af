package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.ServedType;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.importer.destination.ImportTarget;
import dev.plaudit.internal.tools.importer.mapping.ColumnMapping;
import dev.plaudit.internal.tools.importer.mapping.ImportField;
import dev.plaudit.internal.tools.importer.mapping.MappedRow;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.mapping.RowFilter;
import dev.plaudit.internal.tools.importer.mapping.RowShape;
import dev.plaudit.internal.tools.importer.report.ImportReport;
import dev.plaudit.internal.tools.importer.report.ImportReport.Note;
import dev.plaudit.internal.tools.importer.review.RowReview;
import dev.plaudit.internal.tools.importer.source.RowSource;
import dev.plaudit.internal.tools.importer.upload.ModerationItem;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.internal.tools.row.JsonRow;
import dev.plaudit.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns each row into ops for the target, or reports it as skipped or bad. */
final class RowInterpreter implements RowSource.Sink {
    /** Each JSON line has its own keys. Past this many different sets, matching starts afresh. */
    private static final int MAX_LAYOUTS = 64;

    /** The rows are reviewed this early, so that nobody waits for a long file to be refused, and again at the end. */
    private static final int EARLY_REVIEW_ROWS = 1_000;

    private static final List<String> HIDDEN_LINE = List.of("hidden");
    private static final List<String> BLOCK_LINE = List.of("block");

    private final Map<List<String>, ColumnMapping> layouts = new HashMap<>();
    private final MappingRules rules;
    private final RowFilter filter;
    private final RowReview review;
    private final Function<String, ServedType> types;
    private final ImportTarget target;
    private final @Nullable DeletedRows deletedRows;
    private final ImportReport report;
    private long reviewedRows;

    /** @param deletedRows null if they are passed over */
    RowInterpreter(
            MappingRules rules,
            Function<String, ServedType> types,
            ImportTarget target,
            @Nullable DeletedRows deletedRows,
            ImportReport report) {
        this.types = types;
        this.rules = rules;
        this.filter = new RowFilter(rules);
        this.review = new RowReview(rules);
        this.target = target;
        this.deletedRows = deletedRows;
        this.report = report;
    }

    @Override
    public void header(List<String> names) {
        try {

            columns(names);
        } catch (Problem unusable) {
            boolean mayBeData = names.stream().noneMatch(ImportField::isKnownColumn)
                    && !names.get(0).equals("1");
            throw new CommandException("in the header, " + unusable.detail()
                    + (mayBeData ? "; if those are data, add --no-header and give numbers as names" : ""));
        }
        filter.locateColumns(names);
        filter.requireColumns();
    }

    @Override
    public void row(InputRow line) {
        report.read();
        if (line.names().equals(BLOCK_LINE)) {
            block(line);
            return;
        }
        boolean hidden = line.names().equals(HIDDEN_LINE);
        InputRow row =
                hidden ? JsonRow.ofExport(line.location(), line.cells().get(0).json()) : line;
        if (!filter.accepts(row)) {
            report.note(Note.FILTERED);
            return;
        }
        try {
            interpret(new MappedRow(row, columns(row.names()), rules), hidden);
        } catch (Problem unmapped) {
            review.addUnmapped(unmapped);
            report.reject(row.location(), unmapped.detail());
        }
        if (++reviewedRows == EARLY_REVIEW_ROWS) {
            report.stopIfAny(review.objections());
        }
    }

    @Override
    public void reject(String location, String cause) {
        report.read();
        report.reject(location, cause);
    }

    @Override
    public void passOver(String location, String cause) {
        report.println(location + ": " + cause);
    }

    /** Throws if the rows should not be used as they were read. */
    void finish() {
        filter.requireColumns();
        report.stopIfAny(review.objections());
        if (deletedRows != null) {
            deletedRows.unlikeIn(target);
        }
    }

    private void interpret(MappedRow row, boolean hidden) {
        String location = row.row().location();
        RowOps ops = new RowOps(row, types);
        review.add(row);
        try {
            if (hidden) {
                target.add(location, ops.hiddenLike());
                return;
            }
            switch (row.columns().shape()) {
                case LIKE -> like(location, row, ops);

                case ATTRIBUTES -> attributes(location, row, ops);
                case PROFILE -> target.add(location, ops.profile());
                case EVENT -> event(location, row, ops);
                case DIFFERENCE -> replay(location, unlikes(row) ? List.of(ops.wholeUnlike()) : ops.exactLike());
            }
        } catch (Problem bad) {
            report.reject(location, bad.detail());
            target.addBad(row);
        }
    }

    private void like(String location, MappedRow row, RowOps ops) {
        if (row.deleted()) {
            target.addDeleted(row);
            if (deletedRows != null) {
                deletedRows.addDeleted(location, ops.unlike());
            }
            report.note(rules.deletedRowsUnlike() ? Note.DELETED_AND_UNLIKED : Note.DELETED);
        } else if (unlikes(row)) {
            target.add(location, ops.unlike());
        } else {
            review.addWritten(row);
            List<? extends BatchOp.UserOp> like = ops.like();
            ops.filledAttributes().ifPresent(op -> target.add(location, op));
            like.forEach(op -> target.add(location, op));
            if (deletedRows != null) {
                like.forEach(deletedRows::addStanding);
            }
            if (!row.has(ImportField.LIKED_AT)) {
                report.note(Note.UNDATED);
            }
        }
    }

    private static boolean unlikes(MappedRow row) {
        return switch (row.renamed(ImportField.OP).toLowerCase(Locale.ROOT)) {
            case "", "like" -> false;
            case "unlike" -> true;
            default ->
                throw Problem.invalid("op " + TerminalText.value(row.text(ImportField.OP))
                        + " is neither like nor unlike; name it with --map-op, or ignore the column with --column op=");
        };
    }

    private void attributes(String location, MappedRow row, RowOps ops) {
        if (row.deleted()) {
            report.note(Note.DELETED);
        } else {
            review.addWritten(row);
            ops.filledAttributes().ifPresent(op -> target.add(location, op));
        }
    }

    private void event(String location, MappedRow row, RowOps ops) {
        String op = row.text(ImportField.OP);
        if (!row.has(ImportField.USER) && Set.of("like", "react", "unlike").contains(op)) {
            if (op.equals("unlike")) {
                target.add(location, ops.erasedUnlike());
            }
            report.note(Note.ERASED);
            return;
        }
        switch (op) {
            case "like", "react" -> replay(location, ops.exactLike());
            case "unlike" -> replay(location, List.of(ops.wholeUnlike()));
            case "owner" -> replay(location, List.of(ops.attributes(row.owner())));
            case "" -> throw Problem.invalid("op is empty");
            default -> report.note(Note.UNKNOWN_EVENT);
        }
    }

    private void replay(String location, List<? extends BatchOp> ops) {
        ops.forEach(op -> target.addReplayed(location, op));
    }

    /** A block has no columns for --where to choose by. */
    private void block(InputRow line) {
        try {
            ModerationItem block = ModerationItem.block(line.cells().get(0).json());
            if (rules.where().isEmpty()) {
                target.add(line.location(), block);
            } else {
                report.note(Note.FILTERED);
            }
        } catch (Problem bad) {
            report.reject(line.location(), bad.detail());
        }
    }

    private ColumnMapping columns(List<String> names) {
        ColumnMapping columns = layouts.get(names);
        if (columns == null) {
            columns = requireColumns(new ColumnMapping(names, rules));
            if (layouts.size() == MAX_LAYOUTS) {
                layouts.clear();
            }
            layouts.put(names, columns);
            report.showColumns(columns.explain(rules));
        }
        return columns;
    }

    private ColumnMapping requireColumns(ColumnMapping columns) {
        RowShape shape = columns.shape();
        if (shape != RowShape.PROFILE && !columns.has(ImportField.RESOURCE)) {
            throw columns.missing("gives the resource", "name it with --column resource=NAME");
        }
        if (shape != RowShape.ATTRIBUTES && !columns.has(ImportField.USER)) {
            throw columns.missing(
                    "gives the user", "name it with --column user=NAME, or load counts alone with --column base=NAME");
        }
        if (shape != RowShape.PROFILE && !columns.has(ImportField.TYPE) && rules.type() == null) {
            throw columns.missing("gives the type", "add --type, such as --type article, or --column type=NAME");
        }
        return columns;
    }
}
