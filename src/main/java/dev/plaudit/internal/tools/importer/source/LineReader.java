package dev.plaudit.internal.tools.importer.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbered lines of bounded length. One that is not valid text is flagged, and the next one is good. */
final class LineReader {
    /** Room for a whole saved page of 1,000 events. */
    static final int MAX_CHARS = 2_000_000;

    /** Stands for bytes that are not text. Unlike U+FFFD, half a surrogate pair is never the decoding of valid ones. */
    private static final char INVALID = 0xDFFF;

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** @param endsInCarriageReturn with no line feed after it, which in some files is part of a value */
    record InputLine(
            long number,
            String text,
            boolean endsInCarriageReturn,
            @Nullable String defect) {
        String location() {
            return "line " + number;
        }
    }

    private final Reader reader;
    private final Charset encoding;
    private final Deque<InputLine> unread = new ArrayDeque<>();
    private final char[] buffer = new char[1 << 16];
    private int position;
    private int limit;
    private long number;

    LineReader(InputStream bytes, Charset encoding) {
        CharsetDecoder decoder = encoding.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(INVALID));
        this.encoding = encoding;
        this.reader = new InputStreamReader(bytes, decoder);
    }

    @Nullable
    InputLine nextNonBlank() throws IOException {
        InputLine line = next();
        while (line != null && line.defect() == null && line.text().isBlank()) {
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
        String text = readToLineEnd();
        boolean carriageReturn = skip('\r');
        boolean lineFeed = skip('\n');
        return new InputLine(
                ++number,
                text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text,
                carriageReturn && !lineFeed,
                defect(text));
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
            if (text.append(buffer, start, position - start).length() > MAX_CHARS) {
                throw new IOException("line " + (number + 1) + " is longer than " + MAX_CHARS + " characters");
            }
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

    private @Nullable String defect(String text) {
        if (text.indexOf(INVALID) >= 0 && text.codePoints().anyMatch(point -> point == INVALID)) {
            return "is not valid " + encoding + "; name the file's encoding, such as --encoding windows-1252, "
                    + "or --encoding UTF-16 for Excel's Unicode Text";
        }
        return null;
    }
}
