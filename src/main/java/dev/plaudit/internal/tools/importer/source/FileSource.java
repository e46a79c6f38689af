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
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * CSV, TSV or JSON Lines, plain or gzipped. The content says which, since standard input has no name to go by.
 *
 * @param path "-" for standard input
 * @param verbatim whether to take a table's cells exactly as written
 */
public record FileSource(Path path, Charset encoding, boolean verbatim) implements RowSource {
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final byte[] ZIP = {'P', 'K', 3, 4};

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
        LineReader.InputLine first = lines.nextNonBlank();
        if (first == null) {
            return;
        }
        lines.unread(first);
        String start = first.text().strip();
        if (start.equals("{") || start.equals("[") || start.startsWith("[{")) {
            throw new IOException(first.location() + ": JSON must have one object on each line; convert an array with "
                    + "jq -c '.[]' and indented objects with jq -c .");
        }
        if (start.startsWith("{")) {
            new JsonLinesReader(lines, sink).read();
        } else {
            new CsvReader(lines, verbatim).read(sink);
        }
    }

    private static InputStream decompressed(InputStream bytes) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(bytes, ZIP.length);
        byte[] magic = stream.readNBytes(ZIP.length);
        stream.unread(magic);
        if (Arrays.equals(magic, ZIP)) {
            throw new IOException("this is an Excel workbook or a zip archive; save it as CSV UTF-8, or unpack it");
        }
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
