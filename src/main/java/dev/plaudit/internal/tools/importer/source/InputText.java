package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.client.TerminalText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;

/** A file's text. Reading fails at the line whose bytes are not text, and in a row that is too long. */
final class InputText extends Reader {
    /** Room for a whole saved page of 1,000 events. */
    static final int MAX_ROW_CHARS = 2_000_000;

    /** Stands for bytes that are not text. Unlike U+FFFD, half a surrogate pair is never the decoding of valid ones. */
    private static final char INVALID = 0xDFFF;

    private final BufferedReader text;
    private final Charset encoding;
    private long line = 1;
    private int rowChars;
    private char previous;

    InputText(InputStream bytes, Charset encoding) throws IOException {
        this.encoding = encoding;
        this.text = new BufferedReader(new InputStreamReader(
                bytes,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(INVALID))));
        text.mark(1);
        if (text.read() != '\uFEFF') {
            text.reset();
        }
    }

    /** The next so many characters, which stay to be read. */
    String peek(int chars) throws IOException {
        CharBuffer head = CharBuffer.allocate(chars);
        text.mark(chars + 1);
        while (head.hasRemaining() && text.read(head) >= 0) {}
        text.reset();
        return head.flip().toString();
    }

    void startRow() {
        rowChars = 0;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (rowChars > MAX_ROW_CHARS) {
            throw new IOException("line " + line + ": a row has over " + TerminalText.count(MAX_ROW_CHARS, "character")
                    + "; in JSON a row is an outermost object, so import needs an array of small ones");
        }
        int count = text.read(into, offset, length);
        for (int i = offset; i < offset + count; previous = into[i++], rowChars++) {
            if (into[i] == '\r' || (into[i] == '\n' && previous != '\r')) {
                line++;
            } else if (into[i] == INVALID && !Character.isHighSurrogate(previous)) {
                throw new IOException(
                        "line " + line + " is not valid " + encoding + "; name the file's encoding, such as "
                                + "--encoding windows-1252 or UTF-16; save an Excel workbook or a database as CSV, and unpack any archive but gzip");
            }
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
