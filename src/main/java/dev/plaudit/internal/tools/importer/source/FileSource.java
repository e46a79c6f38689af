package dev.plaudit.internal.tools.importer.source;

import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * CSV, TSV or JSON Lines, plain or gzipped. The content says which, since standard input has no name to go by.
 *
 * @param path "-" for standard input
 * @param format how to read it if it is CSV or TSV
 */
public record FileSource(Path path, Charset encoding, CsvFormat format) implements RowSource {
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final int PEEKED_LINES = 60;

    /** A comment of SQL, JavaScript or a shell, or a line inside one. The kind of file shows only below it. */
    private static final Pattern COMMENT = Pattern.compile("\\s*(--|#|//|/\\*|\\*|[\\w ]+ : )");

    @Override
    public void read(Sink sink) throws IOException {
        boolean piped = path.toString().equals("-");
        long size = !piped && Files.isRegularFile(path) ? Files.size(path) : 0;
        try (InputStream bytes = piped ? System.in : new FileInputStream(path.toFile())) {
            read(new LineReader(decompressed(new ProgressStream(bytes, size, sink)), encoding), sink);
        } catch (EOFException | ZipException broken) {
            throw new IOException("the gzip data is damaged or cut short", broken);
        }
    }

    private void read(LineReader lines, Sink sink) throws IOException {
        for (LineReader.InputLine line : lines.peek(PEEKED_LINES)) {
            UnreadableFormat.checkLine(line.text());
            if (line.text().strip().startsWith("{")) {
                new JsonLinesReader(lines, format.escapes(), sink).read();
                return;
            }
            if (!COMMENT.matcher(line.text()).lookingAt()) {
                break;
            }
        }
        new CsvReader(lines, format).read(sink);
    }

    private static InputStream decompressed(InputStream bytes) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(bytes, UnreadableFormat.MAGIC_BYTES);
        byte[] magic = stream.readNBytes(UnreadableFormat.MAGIC_BYTES);
        stream.unread(magic);
        UnreadableFormat.checkMagic(magic);
        return Arrays.equals(Arrays.copyOf(magic, GZIP.length), GZIP) ? new GZIPInputStream(stream, 1 << 16) : stream;
    }

    private static final class ProgressStream extends FilterInputStream {
        private final long size;
        private final Sink sink;
        private long position;

        ProgressStream(InputStream in, long size, Sink sink) {
            super(in);
            this.size = size;
            this.sink = sink;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = in.read(into, offset, length);
            if (read > 0 && size > 0) {
                position += read;
                sink.position(position, size);
            }
            return read;
        }

        /** On 0, GZIPInputStream takes a pause in a pipe between two joined gzip files for the end of the data. */
        @Override
        public int available() {
            return 1;
        }
    }
}
