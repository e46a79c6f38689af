package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.importer.source.LineReader.InputLine;
import dev.plaudit.internal.tools.importer.source.RecordSplitter.SplitOutcome;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.internal.tools.row.SpreadsheetCsv;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads CSV and TSV. Each record is split by itself, so that a malformed one does not affect the lines after it. */
final class CsvReader {
    private static final int MAX_TITLES = 5;
    private static final int MAX_TOTALS = 5;
    private static final int MAX_LINES_IN_RECORD = 1_000;

    /** The rules and the row count that psql and mysql print around a table, and the end mark of COPY. */
    private static final Pattern DECORATION = Pattern.compile("[-+]*-\\+-[-+]*|\\(\\d+ rows?\\)|\\\\\\.");

    private record CsvRecord(InputLine line, List<String> texts) {}

    private final LineReader lines;
    private final CsvFormat format;
    private final RowSource.Sink sink;

    private RecordSplitter splitter = new RecordSplitter(",", true, false, true);

    private List<String> names = List.of();
    private boolean exported;

    CsvReader(LineReader lines, CsvFormat format, RowSource.Sink sink) {
        this.sink = sink;
        this.lines = lines;
        this.format = format;
    }

    void read() throws IOException {
        List<String> header = columnNames();
        // A column with no name gets one, so that an option can refer to it.
        names = IntStream.range(0, header.size())
                .mapToObj(i -> header.get(i).isEmpty() ? "unnamed" + (i + 1) : header.get(i))
                .toList();
        exported = SpreadsheetCsv.isExport(names);
        // Each row of an export has only the columns of its kind.
        if (!exported && !names.isEmpty()) {
            sink.header(names);
        }
        ColumnTotals totals = new ColumnTotals(names.size());
        // Rows that look like totals wait here, since they are data if more data follows.
        Deque<CsvRecord> last = new ArrayDeque<>();
        for (InputLine line = lines.next(); line != null; line = lines.next()) {
            List<String> texts = record(line, new ArrayDeque<>(0));
            if (texts == null) {
                reject(line, "has a quote that is not closed");
            } else if (holdsData(line, texts, header)) {
                last.add(new CsvRecord(line, texts));
                boolean total = !exported && !format.verbatim() && totals.isTotal(texts);
                // A lone cell, such as a footnote, is no data that follows.
                boolean footnote = !total && usedWidth(texts) == 1;
                while (last.size() > (total || footnote ? MAX_TOTALS : 0)) {
                    totals.add(last.element().texts);
                    give(last.remove());
                }
            }
        }
        for (CsvRecord row : last) {
            if (totals.isTotal(row.texts)) {
                sink.passOver(
                        row.line.location(), "passed over as a spreadsheet's total; add --verbatim if it is data");
            } else {
                give(row);
            }
        }
    }

    /** Not if it is empty, a rule, or the header again, as in files that were joined with cat. */
    private boolean holdsData(InputLine line, List<String> texts, List<String> header) {
        int width = usedWidth(texts);
        return !line.text().isBlank()
                && width > 0
                && !(width == 1 && DECORATION.matcher(line.text()).matches())
                && !(format.hasHeader() && texts.subList(0, width).equals(header));
    }

    private void give(CsvRecord given) throws IOException {
        if (given.texts.size() < names.size() || usedWidth(given.texts) > names.size()) {
            reject(
                    given.line,
                    (format.hasHeader() ? "the header" : "the first row") + " has " + names.size()
                            + " cells, and this row " + given.texts.size());
            return;
        }
        // Unescaping has already emptied a null's \N, so one that is left is text.
        List<Cell> cells = given.texts.subList(0, names.size()).stream()
                .map(text -> format.verbatim() || (format.unescapes() && text.equals("\\N"))
                        ? Cell.of(text)
                        : SpreadsheetCsv.cell(text))
                .toList();
        InputRow row = new InputRow(given.line.location(), names, cells, format.escapes() == null);
        sink.row(exported ? SpreadsheetCsv.restore(row) : row);
    }

    /** A row that escapes would explain stops the import, since the rest of its value could pass for another row. */
    private void reject(InputLine line, String cause) throws IOException {
        String text = line.text();
        boolean mayBeEscaped =
                text.endsWith("\\") || text.contains("\\" + splitter.separator()) || text.contains("\\\"");
        if (format.escapes() == null && mayBeEscaped) {
            throw mayBeEscaped(line, cause);
        }
        boolean mayBeUnquoted = format.escapes() == null && splitter.separator().equals("\t") && text.contains("\"");
        sink.reject(
                line.location(),
                cause + (mayBeUnquoted ? "; with --unescape, quotes are text, as mysql -B writes them" : ""));
    }

    private static IOException mayBeEscaped(InputLine line, String cause) {
        return new IOException(line.location() + ": " + cause + ", and it has a backslash; add --unescape if the file "
                + "comes from mysql -B, INTO OUTFILE or psql's COPY, or else --no-unescape");
    }

    /** From the first row with two cells or more, which also settles the separator. A lone cell above it is a title. */
    private List<String> columnNames() throws IOException {
        InputLine title = null;
        int titles = 0;
        for (InputLine line = lines.next(); line != null && titles <= MAX_TITLES; line = lines.next()) {
            List<String> cells = line.text().isBlank() ? List.of() : firstCells(line);
            int width = usedWidth(cells);
            if (width > 1) {
                FirstRow.check(line.location(), cells.subList(0, width), format.header());
                return format.hasHeader()
                        ? List.copyOf(cells.subList(0, width))
                        : IntStream.rangeClosed(1, cells.size())
                                .mapToObj(Integer::toString)
                                .toList();
            }
            titles += width;
            title = title == null && width == 1 ? line : title;
        }
        if (title != null) {
            throw FirstRow.unknownSeparator(title);
        }
        return List.of();
    }

    private List<String> firstCells(InputLine line) throws IOException {

        String separator = format.separator() != null ? format.separator() : FirstRow.separator(line.text());
        // The databases' tools quote nothing between tabs unless asked to, so there a value may start with a quote.
        boolean quotes = !format.unescapes()
                || !separator.equals("\t")
                || Stream.of(line.text().split("\t", -1)).anyMatch(cell -> cell.matches("\"[^\"]*\""));
        splitter = new RecordSplitter(separator, quotes, format.unescapes(), !format.verbatim() && !format.unescapes());

        Deque<InputLine> taken = new ArrayDeque<>();
        List<String> cells = record(line, taken);
        if (cells == null) {
            throw new IOException(line.location() + ": the first row has a quote that is not closed");
        }
        if (!format.hasHeader() && format.escapes() == null && line.text().endsWith("\\")) {
            throw mayBeEscaped(line, "the first row may go on in the next line");
        }
        if (!format.hasHeader() && usedWidth(cells) > 1) {
            taken.forEach(lines::unread);
            lines.unread(line);
        }
        return cells;
    }

    /**
     * Takes more lines while the record goes on, and puts them back if it does not end within the limits.
     *
     * @param taken receives those lines, the last one first
     */
    private @Nullable List<String> record(InputLine first, Deque<InputLine> taken) throws IOException {
        List<String> cells = new ArrayList<>();
        String text = first.text();
        SplitOutcome outcome = split(text, cells);
        while (outcome == SplitOutcome.CONTINUES) {
            InputLine line =
                    taken.size() < MAX_LINES_IN_RECORD && text.length() < InputText.MAX_ROW_CHARS ? lines.next() : null;
            if (line == null) {
                break;
            }
            taken.push(line);
            text = text + '\n' + line.text();
            // Inside quotes, only a line with a quote can end the record.
            outcome = format.unescapes() || line.text().contains("\"") ? split(text, cells) : outcome;
        }
        if (outcome == SplitOutcome.COMPLETE) {
            return cells;
        }
        taken.forEach(lines::unread);
        return null;
    }

    /** A database's tool never encloses a value wrongly, so a quote that seems to do so is text. */
    private SplitOutcome split(String text, List<String> cells) {
        SplitOutcome outcome = splitter.split(text, cells);
        return format.unescapes() && outcome == SplitOutcome.MALFORMED
                ? new RecordSplitter(splitter.separator(), false, true, false).split(text, cells)
                : outcome;
    }

    /** The width without the empty cells that a spreadsheet leaves at the end. */
    private static int usedWidth(List<String> texts) {
        int width = texts.size();
        while (width > 0 && texts.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }
}
