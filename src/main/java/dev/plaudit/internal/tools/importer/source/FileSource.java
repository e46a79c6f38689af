package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.importer.mapping.MappingRules;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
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

        try (InputStream bytes = path.toString().equals("-") ? System.in : new FileInputStream(path.toFile())) {
            read(new InputText(decompressed(bytes), encoding), sink);
        } catch (EOFException | ZipException broken) {
            throw new IOException("the gzip data is damaged or cut short", broken);
        }
    }

    private void read(InputText text, Sink sink) throws IOException {
        String head = text.peek(PEEKED_CHARS);
        List<String> start = head.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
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
            // The databases' tools leave a value's carriage return as it is.
            boolean keepsCarriageReturns = format.unescapes() && head.contains("\n");
            new CsvReader(new LineReader(text, keepsCarriageReturns), format, sink).read();
        }
    }

    private static InputStream decompressed(InputStream bytes) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(bytes, GZIP.length) {
            /** On 0, GZIPInputStream takes a pause in a pipe between two joined gzip files for the end of the data. */
            @Override
            public int available() {
                return 1;
            }
        };
        byte[] magic = stream.readNBytes(GZIP.length);
        stream.unread(magic);
        return Arrays.equals(magic, GZIP) ? new GZIPInputStream(stream, 1 << 16) : stream;
    }
}
