package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.importer.mapping.ColumnMapping;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What an import tells the operator: findings on one stream, and rejected rows and progress on the other. */
public final class ImportReport {
    private static final int MAX_REJECTIONS = 100;
    private static final int MAX_LAYOUTS = 10;

    enum Note {
        DELETED("marked as deleted and passed over"),
        UNDATED("with no likedAt, which new likes take from the clock"),
        ERASED("by users erased since; their profiles are not in the log, so erase them again by id"),
        UNKNOWN_EVENT("with an event of an unknown kind, passed over");

        private final String text;

        Note(String text) {
            this.text = text;
        }
    }

    private final Map<Note, Long> notes = new EnumMap<>(Note.class);
    private final Set<String> layouts = new HashSet<>();
    private final PrintWriter out;
    private final PrintWriter err;
    private final ImportProgress progress;
    private final long maxRejections;
    private long rows;
    private long rejected;

    public ImportReport(PrintWriter out, PrintWriter err, boolean progressBar, boolean allErrors) {
        this.out = out;
        this.err = err;
        this.progress = new ImportProgress(err, progressBar);
        this.maxRejections = allErrors ? Long.MAX_VALUE : MAX_REJECTIONS;
    }

    void showColumns(ColumnMapping columns) {
        String layout = columns.explain();
        if (layouts.size() < MAX_LAYOUTS && layouts.add(layout)) {
            println("Columns: " + layout);
        }
    }

    void position(long bytesRead, long bytesInAll) {
        progress.bytes(bytesRead, bytesInAll);
    }

    void read() {
        progress.rows(++rows);
    }

    void sent(long ops, long allOps) {
        progress.sent(ops, allOps);
    }

    void note(Note note) {
        notes.merge(note, 1L, Long::sum);
    }

    void reject(String location, String cause) {
        if (rejected < maxRejections) {
            progress.print(err, location + ": " + cause);
        } else if (rejected == maxRejections) {
            progress.print(err, "Further bad rows are only counted; --all-errors lists them.");
        }
        rejected++;
    }

    void println(String line) {
        progress.print(out, line);
    }

    void endProgress() {
        progress.close();
    }

    /** Returns whether every row was good. */
    boolean printSummary(String outcome) {
        println(TerminalText.count(rows, "row") + " read, " + TerminalText.count(rejected, "bad row") + ". "
                + (rows == rejected ? "Nothing to import." : outcome));
        notes.forEach((note, count) -> println(TerminalText.count(count, "row") + " " + note.text + "."));
        return rejected == 0;
    }
}
