package dev.plaudit.internal.tools.importer.report;

import dev.plaudit.internal.tools.client.CommandException;
import dev.plaudit.internal.tools.client.TerminalText;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What an import tells the operator: findings on one stream, and rejected rows and progress on the other. */
public final class ImportReport {
    private static final int MAX_REJECTIONS = 100;
    private static final int MAX_LAYOUTS = 10;

    public enum Note {
        FILTERED("passed over by --where"),
        DELETED("marked as deleted and passed over"),
        DELETED_AND_UNLIKED("marked as deleted, which unlike unless another row for that like stands"),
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
    private long answered;
    private long rejected;
    private long unrestoredResources;

    public ImportReport(PrintWriter out, PrintWriter err, boolean progressBar, boolean allErrors) {
        this.out = out;
        this.err = err;
        this.progress = new ImportProgress(err, progressBar);
        this.maxRejections = allErrors ? Long.MAX_VALUE : MAX_REJECTIONS;
    }

    public void showColumns(String layout) {
        if (layouts.size() < MAX_LAYOUTS && layouts.add(layout)) {
            println("Columns: " + layout);
        }
    }

    public void read() {
        progress.step("Reading", ++rows, -1);
    }

    public void answered(int ops, long allOps) {
        answered += ops;
        progress.step("Importing", answered, allOps);
    }

    public void note(Note note) {
        notes.merge(note, 1L, Long::sum);
    }

    public void attributesStay() {
        unrestoredResources++;
    }

    public void reject(String location, String cause) {
        if (rejected < maxRejections) {
            progress.print(err, location + ": " + cause);
        } else if (rejected == maxRejections) {
            progress.print(err, "Further bad rows are only counted; --all-errors lists them.");
        }
        rejected++;
    }

    public void println(String line) {
        progress.print(out, line);
    }

    public void stopIfAny(List<String> objections) {
        objections.forEach(objection -> progress.print(err, objection));
        if (!objections.isEmpty()) {
            throw new CommandException(
                    "nothing was written, since the rows might be misread; see above for the option to add");
        }
    }

    public void endProgress() {
        progress.close();
    }

    /** Returns whether every row was good. */
    public boolean printSummary(String outcome) {
        println(rowCounts() + (rows == rejected ? "Nothing to import." : outcome));
        notes.forEach((note, count) -> println(TerminalText.count(count, "row") + " " + note.text + "."));
        return rejected == 0;
    }

    public boolean printComparisonSummary(String outcome) {
        println(rowCounts() + outcome);
        return rejected == 0;
    }

    public boolean printUndoSummary(boolean dryRun) {
        println(TerminalText.count(rows, "change") + " to take back, " + TerminalText.count(rejected, "failure") + ". "
                + (dryRun ? "This was a dry run: nothing was sent." : "MySQL holds the result."));
        if (unrestoredResources > 0) {
            println("The imported owners and attributes of " + TerminalText.count(unrestoredResources, "resource")
                    + " stay, since the log does not say what they were; add --before with an export from before the import, "
                    + "or with an empty file if there were none.");
        }
        return rejected == 0;
    }

    private String rowCounts() {
        return TerminalText.count(rows, "row") + " read, " + TerminalText.count(rejected, "bad row") + ". ";
    }
}
