package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.importer.mapping.MappingRules;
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
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * CSV, TSV or JSON, plain or gzipped. The content says which, since standard input has no name to go by.
 *
 * @param path "-" for standard input
 * @param format how to read it if it is CSV or TSV
 */
public record FileSource(Path path, Charset encoding, CsvFormat format, MappingRules rules) implements RowSource {
    private static final byte[] GZIP = {0x1f, (byte) 0x8b};
    private static final int PEEKED_CHARS = 1 << 16;

    /** A comment of SQL, JavaScript or a shell, or a line inside one. The kind of file shows only below it. */
    private static final Pattern COMMENT = Pattern.compile("--|#|//|/\\*(?!.*\\*/\\s*[\\[{])|\\*|[\\w ]+ : ");

    private static final Pattern JSON = Pattern.compile("(/\\*.*\\*/\\s*)?(\\{|\\[\\s*([\\[\\]{\"/]|\\d+,|$))");

    // Code has commas, so it would pass for a table with no header.
    private static final Pattern SQL =
            Pattern.compile("(?i)(CREATE|DROP|LOCK|INSERT|REPLACE|COPY|PRAGMA|SET|USE) [^,\t]*([(=]|;$)|\\\\restrict ");
    private static final Pattern JAVASCRIPT =
            Pattern.compile("(window|module|exports|db)\\.[\\w.]+ ?[=(]|(export|var|let|const) [\\w$ ]+[=\\[{]");

    @Override
    public void read(Sink sink) throws IOException {
        boolean piped = path.toString().equals("-");
        long size = !piped && Files.isRegularFile(path) ? Files.size(path) : 0;
        try (InputStream bytes = piped ? System.in : new FileInputStream(path.toFile())) {
            read(new InputText(decompressed(new ProgressStream(bytes, size, sink)), encoding), sink);
        } catch (EOFException | ZipException broken) {
            throw new IOException("the gzip data is damaged or cut short", broken);
        }
    }

    private void read(InputText text, Sink sink) throws IOException {
        List<String> start = text.peek(PEEKED_CHARS).stream()
                .dropWhile(line -> COMMENT.matcher(line).lookingAt())
                .limit(2)
                .toList();
        String first = start.isEmpty() ? "" : start.get(0);
        if (SQL.matcher(first).lookingAt()) {
            throw new IOException("this is a SQL dump; load it into a database, and read that with --from mysql://... "
                    + "--query 'SELECT ...', or with psql's \\copy ... csv header");
        } else if (JAVASCRIPT.matcher(first).lookingAt()) {
            throw new IOException(
                    "this is JavaScript; import needs the JSON array alone, so delete the code around it");
        } else if (JSON.matcher(first).lookingAt()) {
            new JsonReader(format.escapes(), rules, sink).read(text, start);
        } else {
            new CsvReader(new LineReader(text), format, sink).read();
        }
    }

    private static InputStream decompressed(InputStream bytes) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(bytes, GZIP.length);
        byte[] magic = stream.readNBytes(GZIP.length);
        stream.unread(magic);
        return Arrays.equals(magic, GZIP) ? new GZIPInputStream(stream, 1 << 16) : stream;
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
