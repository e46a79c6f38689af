package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.client.BatchOp;

/** Prints the first ops of a dry run, and sends none. */
final class DryRunTarget implements ImportTarget {
    private static final int MAX_SHOWN = 10;

    private final ImportReport report;
    private long seen;

    DryRunTarget(ImportReport report) {
        this.report = report;
    }

    @Override
    public void add(String location, BatchOp op) {
        if (seen++ < MAX_SHOWN) {
            report.println(location + ": " + op.toJson());
        }
    }

    @Override
    public void add(String location, ErasedUnlike unlike) {
        if (seen++ < MAX_SHOWN) {
            report.println(location + ": unlike by whoever liked at " + unlike.likedAt());
        }
    }

    @Override
    public void finish() {}
}
