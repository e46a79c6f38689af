package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.value.Write;

/** A dry run's destination: it shows the first operations and sends none. */
final class Preview implements Destination {
    private static final int SHOWN = 10;

    private final Report report;
    private long seen;

    Preview(Report report) {
        this.report = report;
    }

    @Override
    public void add(String place, Write op) {
        if (seen++ < SHOWN) {
            report.say(place + ": " + Ops.toJson(op));
        }
    }

    @Override
    public void add(String place, ErasedUnlike unlike) {
        if (seen++ < SHOWN) {
            report.say(place + ": unlike by whoever liked at " + unlike.likedAt());
        }
    }

    @Override
    public void finish() {}
}
