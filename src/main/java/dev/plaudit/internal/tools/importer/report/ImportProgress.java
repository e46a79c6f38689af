package dev.plaudit.internal.tools.importer.report;

import dev.plaudit.internal.tools.client.TerminalText;
import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on the terminal's last line: first for reading, by bytes if the source knows its size, then for sending. */
final class ImportProgress {
    private static final String CLEAR_LINE = "\r\033[K";
    private static final int WIDTH = 79;

    private final PrintWriter terminal;
    private boolean enabled;
    private boolean sized;
    private @Nullable ProgressBar bar;

    ImportProgress(PrintWriter terminal, boolean enabled) {
        this.terminal = terminal;
        this.enabled = enabled;
    }

    void bytes(long read, long all) {
        if (enabled) {
            sized = true;
            step("Reading", read, all, " kB", 1_000);
        }
    }

    void rows(long rows) {
        if (enabled && !sized) {
            step("Reading", rows, -1, " rows", 1);
        }
    }

    void sent(long ops, long allOps) {
        if (enabled) {
            step("Importing", ops, allOps, " rows", 1);
        }
    }

    /** Writes a line in the bar's place. The bar returns below it on its next tick. */
    synchronized void print(PrintWriter stream, String line) {
        if (enabled) {
            draw("");
        }
        stream.println(TerminalText.line(line));
        stream.flush();
    }

    void close() {
        if (bar != null) {
            bar.close();
            draw("");
        }
        enabled = false;
    }

    private void step(String task, long done, long all, String unit, long unitSize) {
        if (bar != null && !bar.getTaskName().equals(task)) {
            bar.close();
            bar = null;
        }
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(all)
                    .setUnit(unit, unitSize)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(250)
                    .continuousUpdate()
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                    .build();
        }
        bar.stepTo(done);
    }

    private synchronized void draw(String text) {
        terminal.print(CLEAR_LINE + text);
        terminal.flush();
    }
}
