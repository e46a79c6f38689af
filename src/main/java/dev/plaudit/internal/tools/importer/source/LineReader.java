package dev.plaudit.internal.tools.importer.source;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Numbered lines, which can be put back. */
final class LineReader {
    record InputLine(long number, String text) {
        String location() {
            return "line " + number;
        }
    }

    private final InputText text;
    private final BufferedReader reader;
    private final boolean keepsCarriageReturns;
    private final Deque<InputLine> unread = new ArrayDeque<>();
    private long number;

    /** @param keepsCarriageReturns whether one that no line feed follows is part of a value */
    LineReader(InputText text, boolean keepsCarriageReturns) {
        this.text = text;
        this.reader = new BufferedReader(text);
        this.keepsCarriageReturns = keepsCarriageReturns;
    }

    @Nullable
    InputLine next() throws IOException {
        if (!unread.isEmpty()) {
            return unread.pop();
        }
        text.startRow();
        String line = keepsCarriageReturns ? readToLineFeed() : reader.readLine();
        // Files that were joined with cat have a byte-order mark each.
        return line == null ? null : new InputLine(++number, line.startsWith("\uFEFF") ? line.substring(1) : line);
    }

    void unread(InputLine line) {
        unread.push(line);
    }

    private @Nullable String readToLineFeed() throws IOException {
        StringBuilder line = new StringBuilder();
        int c;
        while ((c = reader.read()) >= 0 && c != '\n') {
            line.append((char) c);
        }
        return c < 0 && line.isEmpty() ? null : line.toString().replaceFirst("\r\\z", "");
    }
}
