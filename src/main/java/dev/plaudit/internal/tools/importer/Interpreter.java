package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.importer.Report.Note;
import dev.plaudit.internal.tools.importer.source.Row;
import dev.plaudit.internal.tools.importer.source.Source;
import dev.plaudit.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns each row into an operation, a reason to pass it over, or a rejection. */
final class Interpreter implements Source.Sink {
    /** Each JSON line has its own keys. Past this many different sets, matching starts afresh. */
    private static final int MAX_LAYOUTS = 16;

    private final Map<List<String>, Columns> layouts = new HashMap<>();
    private final Reading reading;
    private final Destination destination;
    private final Report report;

    Interpreter(Reading reading, Destination destination, Report report) {
        this.reading = reading;
        this.destination = destination;
        this.report = report;
    }

    @Override
    public void header(List<String> names) {
        try {
            Columns columns = columns(names);
            reading.columns().forEach((field, name) -> {
                if (!name.isEmpty() && !columns.has(field)) {
                    throw columns.missing("is named " + Shown.value(name), "check --column " + field);
                }
            });
        } catch (Problem unusable) {
            throw new TransferException("in the header, " + unusable.detail());
        }
    }

    @Override
    public void row(Row row) {
        report.read();
        try {
            interpret(new Values(row, columns(row.names()), reading));
        } catch (Problem bad) {
            report.reject(row.place(), bad.detail());
        }
    }

    @Override
    public void reject(String place, String cause) {
        report.read();
        report.reject(place, cause);
    }

    @Override
    public void position(long bytesRead, long bytesInAll) {
        report.position(bytesRead, bytesInAll);
    }

    private void interpret(Values values) {
        String place = values.row().place();
        switch (values.columns().shape()) {
            case PROFILE -> destination.add(place, values.profile());
            case OWNER -> {
                if (!values.has(Field.OWNER)) {
                    throw Problem.invalid("owner is empty");
                }
                destination.add(place, values.ownership());
            }
            case LIKE -> like(place, values);
            case EVENT -> event(place, values);
        }
    }

    private void like(String place, Values values) {
        // Passed over, not unliked: the same pair's standing row may come before it as well as after.
        if (values.deleted()) {
            report.note(Note.DELETED);
            return;
        }
        switch (values.text(Field.OP).toLowerCase(Locale.ROOT)) {
            case "", "like" -> {
                destination.add(place, values.like());
                if (!values.has(Field.LIKED_AT)) {
                    report.note(Note.UNDATED);
                }
            }
            case "unlike" -> destination.add(place, values.unlike());
            default ->
                throw Problem.invalid("op " + Shown.value(values.text(Field.OP))
                        + " is neither like nor unlike; to ignore the column, add --column op=");
        }
    }

    private void event(String place, Values values) {
        boolean erased = !values.has(Field.USER);
        switch (values.text(Field.OP)) {
            case "like", "react" -> {
                if (erased) {
                    report.note(Note.ERASED);
                } else {
                    destination.add(place, values.like());
                }
            }
            case "unlike" -> {
                if (erased) {
                    destination.add(place, values.erasedUnlike());
                    report.note(Note.ERASED);
                } else {
                    destination.add(place, values.unlike());
                }
            }
            case "owner" -> destination.add(place, values.ownership());
            case "" -> throw Problem.invalid("op is empty");
            default -> report.note(Note.UNKNOWN_EVENT);
        }
    }

    private Columns columns(List<String> names) {
        Columns columns = layouts.get(names);
        if (columns == null) {
            columns = complete(new Columns(names, reading.columns()));
            if (layouts.size() == MAX_LAYOUTS) {
                layouts.clear();
            }
            layouts.put(names, columns);
            report.understood(columns);
        }
        return columns;
    }

    private Columns complete(Columns columns) {
        Columns.Shape shape = columns.shape();
        if (shape != Columns.Shape.PROFILE && !columns.has(Field.RESOURCE)) {
            throw columns.missing("gives the resource", "name it with --column resource=NAME");
        }
        if (shape != Columns.Shape.OWNER && !columns.has(Field.USER)) {
            throw columns.missing("gives the user", "name it with --column user=NAME");
        }
        if (shape != Columns.Shape.PROFILE && !columns.has(Field.TYPE) && reading.type() == null) {
            throw columns.missing("gives the type", "add --type, such as --type article, or --column type=NAME");
        }
        return columns;
    }
}
