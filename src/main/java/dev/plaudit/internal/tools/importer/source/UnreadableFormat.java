package dev.plaudit.internal.tools.importer.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Kinds of file that people bring and that import cannot read, each known by how it starts. */
enum UnreadableFormat {
    ZIP("PK\3\4", "an Excel workbook or a zip archive; save it as CSV UTF-8, or unpack it"),
    OLD_EXCEL("\u00d0\u00cf\u0011\u00e0", "an Excel workbook; save it as CSV UTF-8"),
    SQLITE("SQLite format 3", "a SQLite database; write the table with sqlite3 -header -csv FILE 'SELECT ...'"),
    PARQUET("PAR1", "a Parquet file; convert it to CSV"),
    REDIS_DUMP("REDIS\\d{4}", "a Redis dump; load it into a server, and read that with --from redis://... --pattern"),
    POSTGRES_ARCHIVE(
            "PGDMP", "a PostgreSQL archive; restore it, and write the table with psql's \\copy ... csv header"),
    COMPRESSED(
            "BZh\\d1AY|\u00fd7zXZ|\\(\u00b5/\u00fd|7z\u00bc\u00af",
            "compressed with something other than gzip; unpack it, or pipe it to import -"),
    SQL(
            "(?i)-- (MySQL|MariaDB|phpMyAdmin|PostgreSQL)\\b.*dump|/\\*M?!\\d|(CREATE|DROP|LOCK) (TABLE|DATABASE)S? \\S"
                    + "|(INSERT|REPLACE)( IGNORE)? INTO \\S|COPY .* FROM stdin|PRAGMA \\w+ ?=|SET (NAMES |\\S+ ?=).*;",
            "a SQL dump; load it into a database, and read that with --from mysql://... --query 'SELECT ...', or with psql's \\copy ... csv header"),
    VERTICAL(
            "-\\[ RECORD 1 |\\*{9,} 1\\. row ",
            "a table printed with a line for each value; write it with mysql -B, or psql --csv"),
    JAVASCRIPT(
            "((window|module|exports)\\.[\\w.]+|(export )?(var|let|const) [\\w$]+) ?=|export default |db\\.[\\w.]+\\(",
            "JavaScript, not JSON; cut it down to its array, and convert that with jq -c '.[]'"),
    XML("(?i)<(\\?xml|!DOCTYPE|html)\\b", "XML or HTML; convert it to CSV or JSON Lines"),
    WHOLE_JSON(
            "\\{$|\\[\\s*($|\\{|\\[)",
            "JSON, but import needs one object on each line; convert an array with jq -c '.[]' and indented objects with jq -c .");

    static final int MAGIC_BYTES = 16;

    private static final List<UnreadableFormat> BINARY =
            List.of(ZIP, OLD_EXCEL, SQLITE, PARQUET, REDIS_DUMP, POSTGRES_ARCHIVE, COMPRESSED);

    private final Pattern start;
    private final String description;

    UnreadableFormat(String start, String description) {
        this.start = Pattern.compile(start);
        this.description = description;
    }

    static void checkMagic(byte[] firstBytes) throws IOException {
        for (UnreadableFormat format : BINARY) {
            format.refuseIfItStarts(new String(firstBytes, ISO_8859_1));
        }
    }

    static void checkLine(String line) throws IOException {
        for (UnreadableFormat format : List.of(SQL, VERTICAL, JAVASCRIPT, XML, WHOLE_JSON)) {
            format.refuseIfItStarts(line.strip());
        }
    }

    private void refuseIfItStarts(String text) throws IOException {
        if (start.matcher(text).lookingAt()) {
            throw new IOException("this is " + description);
        }
    }
}
