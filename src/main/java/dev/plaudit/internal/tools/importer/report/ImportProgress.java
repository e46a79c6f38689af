package dev.plaudit.internal.tools.importer.report;

import dev.plaudit.internal.tools.client.TerminalText;
import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on the terminal's last line: first for reading, then for sending. */
final class ImportProgress {
    private static final String CLEAR_LINE = "\r\033[K";
    private static final int WIDTH = 79;

    private final PrintWriter terminal;
    private boolean enabled;

    private @Nullable ProgressBar bar;

    ImportProgress(PrintWriter terminal, boolean enabled) {
        this.terminal = terminal;
        this.enabled = enabled;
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

    /** @param all -1 if it is not known */
    void step(String task, long done, long all) {
        if (!enabled) {
            return;
        }
        if (bar != null && !bar.getTaskName().equals(task)) {
            bar.close();
            bar = null;
        }
        if (bar == null) {
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(all)
                    .setUnit(" rows", 1)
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
