package dev.plaudit.internal.tools.importer.destination;

import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.importer.report.ImportReport;
import dev.plaudit.internal.tools.importer.upload.ModerationItem;
import java.util.function.Supplier;

/** Prints the first ops of a dry run, and sends none. */
public final class DryRunTarget implements ImportTarget {
    private static final int MAX_SHOWN = 10;

    private final ImportReport report;
    private long seen;

    public DryRunTarget(ImportReport report) {
        this.report = report;
    }

    @Override
    public void add(String location, BatchOp op) {
        show(location, op::toJson);
    }

    @Override
    public void add(String location, ErasedUnlike unlike) {
        show(location, () -> "unlike by whoever liked at " + unlike.likedAt());
    }

    @Override
    public void add(String location, ModerationItem item) {
        show(location, () -> item.list() + " " + item.json());
    }

    @Override
    public void finish() {}

    private void show(String location, Supplier<String> text) {
        if (seen++ < MAX_SHOWN) {
            report.println(location + ": " + text.get());
        }
    }
}
