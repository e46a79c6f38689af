package dev.plaudit.internal.tools.importer.destination;

import dev.plaudit.internal.tools.client.ImportOp;
import dev.plaudit.internal.tools.importer.report.ImportReport;

/** Prints the first ops of a dry run, and sends none. */
public final class DryRunTarget implements ImportTarget {
    private static final int MAX_SHOWN = 10;

    private final ImportReport report;
    private long seen;

    public DryRunTarget(ImportReport report) {
        this.report = report;
    }

    @Override
    public void add(String location, ImportOp op) {
        if (seen++ < MAX_SHOWN) {
            report.println(location + ": " + op.toJson());
        }
    }

    @Override
    public void finish() {}
}
