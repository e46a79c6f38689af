package dev.plaudit.internal.tools.importer.source;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Numbered lines of bounded length. One that is not valid text is flagged, and the next one is good. */
final class LineReader {
    /** Room for a whole saved page of 1,000 events. */
    static final int MAX_CHARS = 2_000_000;

    /** Stands for bytes that are not text. Unlike U+FFFD, half a surrogate pair is never the decoding of valid ones. */
    private static final char INVALID = 0xDFFF;

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    record InputLine(long number, String text, @Nullable String defect) {
        String location() {
            return "line " + number;
        }
    }

    private final BufferedReader reader;
    private final Charset encoding;
    private final Deque<InputLine> unread = new ArrayDeque<>();
    private long number;
    private int charsSinceLastLine;

    LineReader(InputStream bytes, Charset encoding) {
        CharsetDecoder decoder = encoding.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(INVALID));
        this.encoding = encoding;
        this.reader = new BufferedReader(new LengthLimitedReader(new InputStreamReader(bytes, decoder)));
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
        charsSinceLastLine = 0;
        String text = reader.readLine();
        if (text == null) {
            return null;
        }
        return new InputLine(++number, text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text, defect(text));
    }

    void unread(InputLine line) {
        unread.push(line);
    }

    private @Nullable String defect(String text) {
        if (text.indexOf(INVALID) >= 0 && text.codePoints().anyMatch(point -> point == INVALID)) {
            return "is not valid " + encoding + "; name the file's encoding, such as --encoding windows-1252, "
                    + "or --encoding UTF-16 for Excel's Unicode Text";
        }
        return null;
    }

    /** Stops a file with no line ends before it fills the heap. */
    private final class LengthLimitedReader extends FilterReader {
        LengthLimitedReader(Reader in) {
            super(in);
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            if (charsSinceLastLine > MAX_CHARS) {
                throw new IOException("line " + (number + 1) + " is longer than " + MAX_CHARS + " characters");
            }
            int read = in.read(into, offset, length);
            charsSinceLastLine += read;
            return read;
        }
    }
}
