package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.importer.source.LineReader.InputLine;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits records into cells. CSV libraries neither read the escapes of the databases' tools nor go on at the line after
 * a malformed record.
 */
final class RecordSplitter {
    private static final int MAX_LINES_IN_RECORD = 1_000;
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");
    private static final String ESCAPE_LETTERS = "0bfnrtvZ";
    private static final String ESCAPED_CHARS = "\0\b\f\n\r\t\013\032";

    /** One cell. It has no end if the text stops inside quotes or on a backslash, and so goes on in the next line. */
    private static final String CELL = """
            (?sx) \\G LEADING (?:
                QUOTE IN_QUOTES \\\\? \\z
              | (?: QUOTE (?<quoted> IN_QUOTES) " SPACES | (?<plain> PLAIN) ) (?<end> SEPARATOR | \\z)
              | PLAIN \\\\ \\z )""";

    private final boolean escapes;
    private final boolean trims;
    private final Matcher cell;

    /** @param quotes whether a cell may be enclosed in double quotes */
    RecordSplitter(String separator, boolean quotes, CsvFormat format) {
        escapes = format.unescapes();
        trims = !escapes && !format.verbatim();
        // A database's tool never encloses a value wrongly, so with escapes a quote that seems to do so is plain text.
        String pattern = CELL.replace("LEADING", trims ? "SPACES" : "")
                .replace("SPACES", "(?: (?!SEPARATOR) [\\x20\\t] )*+")
                .replace("IN_QUOTES", escapes ? "(?: [^\"\\\\]++ | \"\" | \\\\. )*+" : "(?: [^\"]++ | \"\" )*+")
                .replace("QUOTE", quotes ? "\"" : "(?!)")
                .replace(
                        "PLAIN",
                        escapes
                                ? "(?: \\\\. | (?!SEPARATOR) [^\\\\] )*+"
                                : "(?!\") (?: [^FIRST]++ | (?!SEPARATOR) . )*+")
                .replace("FIRST", "\\x{%x}".formatted(separator.codePointAt(0)))
                .replace("SEPARATOR", Pattern.quote(separator));
        cell = Pattern.compile(pattern).matcher("");
    }

    /** Takes more lines while the record goes on. Null if it is malformed, and then they are put back. */
    @Nullable
    List<String> split(InputLine first, LineReader lines) throws IOException {
        List<String> cells = new ArrayList<>();
        Deque<InputLine> taken = new ArrayDeque<>(0);
        String text = first.text();
        for (cell.reset(text); cell.find(); ) {
            if (cell.start("end") < 0) {
                InputLine more = taken.size() < MAX_LINES_IN_RECORD && text.length() < InputText.MAX_ROW_CHARS
                        ? lines.next()
                        : null;
                if (more == null) {
                    break;
                }
                taken.push(more);
                text = text + '\n' + more.text();
                int from = cell.start();
                cell.reset(text).region(from, text.length());
                continue;
            }
            String quoted = cell.group("quoted");
            String value = quoted != null ? quoted.replace("\"\"", "\"") : cell.group("plain");
            cells.add(escapes ? unescape(value) : trims && quoted == null ? value.strip() : value);
            if (cell.group("end").isEmpty()) {
                return cells;
            }
        }
        taken.forEach(lines::unread);
        return null;
    }

    static String unescape(String text) {
        return ESCAPE.matcher(text.equals("\\N") ? "" : text).replaceAll(escape -> {
            int letter = ESCAPE_LETTERS.indexOf(escape.group(1));
            return letter < 0 ? "$1" : ESCAPED_CHARS.substring(letter, letter + 1);
        });
    }
}
