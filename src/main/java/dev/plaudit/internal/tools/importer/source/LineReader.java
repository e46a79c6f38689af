package dev.plaudit.internal.tools.importer.source;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbered lines, which can be put back. */
final class LineReader {

    /** @param endsInCarriageReturn with no line feed after it, which in some files is part of a value */
    record InputLine(long number, String text, boolean endsInCarriageReturn) {
        String location() {
            return "line " + number;
        }
    }

    private final InputText reader;
    private final Deque<InputLine> unread = new ArrayDeque<>();
    private final char[] buffer = new char[1 << 13];
    private int position;
    private int limit;
    private long number;

    LineReader(InputText reader) {
        this.reader = reader;
    }

    @Nullable
    InputLine nextNonBlank() throws IOException {
        InputLine line = next();
        while (line != null && line.text().isBlank()) {
            line = next();
        }
        return line;
    }

    @Nullable
    InputLine next() throws IOException {
        if (!unread.isEmpty()) {
            return unread.pop();
        }
        if (!hasInput()) {
            return null;
        }
        reader.startRow();
        // Files that were joined with cat have a byte-order mark each.
        String text = readToLineEnd();
        boolean carriageReturn = skip('\r');
        boolean lineFeed = skip('\n');
        return new InputLine(
                ++number, text.startsWith("\uFEFF") ? text.substring(1) : text, carriageReturn && !lineFeed);
    }

    void unread(InputLine line) {
        unread.push(line);
    }

    /** The next few lines that are not blank, which stay to be read. */
    List<InputLine> peek(int count) throws IOException {
        Deque<InputLine> taken = new ArrayDeque<>();
        for (InputLine line = nextNonBlank(); line != null; line = taken.size() < count ? next() : null) {
            taken.add(line);
        }
        taken.descendingIterator().forEachRemaining(this::unread);
        return taken.stream().filter(line -> !line.text().isBlank()).toList();
    }

    private String readToLineEnd() throws IOException {
        StringBuilder text = new StringBuilder(128);
        do {
            int start = position;
            while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            text.append(buffer, start, position - start);
        } while (position == limit && hasInput());
        return text.toString();
    }

    private boolean skip(char expected) throws IOException {
        boolean found = hasInput() && buffer[position] == expected;
        position += found ? 1 : 0;
        return found;
    }

    private boolean hasInput() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, reader.read(buffer));
        }
        return position < limit;
    }
}
