package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.importer.ImportReport.Note;
import dev.plaudit.internal.tools.importer.mapping.ColumnMapping;
import dev.plaudit.internal.tools.importer.mapping.ImportField;
import dev.plaudit.internal.tools.importer.mapping.MappedRow;
import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import dev.plaudit.internal.tools.importer.source.RowSource;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns each row into an op for the target, or reports it as skipped or bad. */
final class RowInterpreter implements RowSource.Sink {
    /** Each JSON line has its own keys. Past this many different sets, matching starts afresh. */
    private static final int MAX_LAYOUTS = 16;

    private final Map<List<String>, ColumnMapping> layouts = new HashMap<>();
    private final MappingRules rules;
    private final ImportTarget target;
    private final ImportReport report;

    RowInterpreter(MappingRules rules, ImportTarget target, ImportReport report) {
        this.rules = rules;
        this.target = target;
        this.report = report;
    }

    @Override
    public void header(List<String> names) {
        try {
            ColumnMapping columns = columns(names);
            rules.columns().forEach((field, name) -> {
                if (!name.isEmpty() && !columns.has(field)) {
                    throw columns.missing("is named " + TerminalText.value(name), "check --column " + field);
                }
            });
        } catch (Problem unusable) {
            throw new CommandException("in the header, " + unusable.detail());
        }
    }

    @Override
    public void row(InputRow row) {
        report.read();
        try {
            interpret(new MappedRow(row, columns(row.names()), rules));
        } catch (Problem bad) {
            report.reject(row.location(), bad.detail());
        }
    }

    @Override
    public void reject(String location, String cause) {
        report.read();
        report.reject(location, cause);
    }

    @Override
    public void position(long bytesRead, long bytesInAll) {
        report.position(bytesRead, bytesInAll);
    }

    private void interpret(MappedRow values) {
        String location = values.row().location();
        switch (values.columns().shape()) {
            case PROFILE -> target.add(location, values.profile());
            case OWNER -> {
                if (!values.has(ImportField.OWNER)) {
                    throw Problem.invalid("owner is empty");
                }
                target.add(location, values.ownership());
            }
            case LIKE -> like(location, values);
            case EVENT -> event(location, values);
        }
    }

    private void like(String location, MappedRow values) {
        // Skipped, not unliked: a row for the same like that is not deleted may come before this one or after it.
        if (values.deleted()) {
            report.note(Note.DELETED);
            return;
        }
        switch (values.text(ImportField.OP).toLowerCase(Locale.ROOT)) {
            case "", "like" -> {
                target.add(location, values.like());
                if (!values.has(ImportField.LIKED_AT)) {
                    report.note(Note.UNDATED);
                }
            }
            case "unlike" -> target.add(location, values.unlike());
            default ->
                throw Problem.invalid("op " + TerminalText.value(values.text(ImportField.OP))
                        + " is neither like nor unlike; to ignore the column, add --column op=");
        }
    }

    private void event(String location, MappedRow values) {
        boolean erased = !values.has(ImportField.USER);
        switch (values.text(ImportField.OP)) {
            case "like", "react" -> {
                if (erased) {
                    report.note(Note.ERASED);
                } else {
                    target.add(location, values.like());
                }
            }
            case "unlike" -> {
                if (erased) {
                    target.add(location, new ErasedUnlike(values.resource(), values.likedAt()));
                    report.note(Note.ERASED);
                } else {
                    target.add(location, values.unlike());
                }
            }
            case "owner" -> target.add(location, values.ownership());
            case "" -> throw Problem.invalid("op is empty");
            default -> report.note(Note.UNKNOWN_EVENT);
        }
    }

    private ColumnMapping columns(List<String> names) {
        ColumnMapping columns = layouts.get(names);
        if (columns == null) {
            columns = requireColumns(new ColumnMapping(names, rules.columns()));
            if (layouts.size() == MAX_LAYOUTS) {
                layouts.clear();
            }
            layouts.put(names, columns);
            report.showColumns(columns);
        }
        return columns;
    }

    private ColumnMapping requireColumns(ColumnMapping columns) {
        ColumnMapping.Shape shape = columns.shape();
        if (shape != ColumnMapping.Shape.PROFILE && !columns.has(ImportField.RESOURCE)) {
            throw columns.missing("gives the resource", "name it with --column resource=NAME");
        }
        if (shape != ColumnMapping.Shape.OWNER && !columns.has(ImportField.USER)) {
            throw columns.missing("gives the user", "name it with --column user=NAME");
        }
        if (shape != ColumnMapping.Shape.PROFILE && !columns.has(ImportField.TYPE) && rules.type() == null) {
            throw columns.missing("gives the type", "add --type, such as --type article, or --column type=NAME");
        }
        return columns;
    }
}
