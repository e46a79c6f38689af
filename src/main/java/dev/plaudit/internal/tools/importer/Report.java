package dev.plaudit.internal.tools.importer;

import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What an import tells the operator: findings on one stream, and rejected rows and progress on the other. */
public final class Report {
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
    private final Progress progress;
    private final long maxRejections;
    private long rows;
    private long rejected;

    public Report(PrintWriter out, PrintWriter err, boolean progressBar, boolean allErrors) {
        this.out = out;
        this.err = err;
        this.progress = new Progress(err, progressBar);
        this.maxRejections = allErrors ? Long.MAX_VALUE : MAX_REJECTIONS;
    }

    void understood(Columns columns) {
        String layout = columns.explain();
        if (layouts.size() < MAX_LAYOUTS && layouts.add(layout)) {
            say("Columns: " + layout);
        }
    }

    void position(long bytesRead, long bytesInAll) {
        progress.bytes(bytesRead, bytesInAll);
    }

    void read() {
        progress.rows(++rows);
    }

    void note(Note note) {
        notes.merge(note, 1L, Long::sum);
    }

    void reject(String place, String cause) {
        if (rejected < maxRejections) {
            progress.print(err, place + ": " + cause);
        } else if (rejected == maxRejections) {
            progress.print(err, "Further bad rows are only counted; --all-errors lists them.");
        }
        rejected++;
    }

    void say(String line) {
        progress.print(out, line);
    }

    void endProgress() {
        progress.close();
    }

    /** Returns whether every row was good. */
    boolean conclude(String outcome) {
        say(Shown.count(rows, "row") + " read, " + Shown.count(rejected, "bad row") + ". "
                + (rows == rejected ? "Nothing to import." : outcome));
        notes.forEach((note, count) -> say(Shown.count(count, "row") + " " + note.text + "."));
        return rejected == 0;
    }
}
