package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.importer.source.LineReader.InputLine;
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

/** Reads CSV and TSV as people save it: with a title above the header, empty rows, and a total below. */
final class CsvReader {
    private static final int MAX_TITLES = 5;
    private static final int MAX_TOTALS = 5;

    /** The rules and the row count that psql and mysql print around a table, and the end mark of COPY. */
    private static final Pattern DECORATION = Pattern.compile("\\s*|[-+]*-\\+-[-+]*|\\(\\d+ rows?\\)|\\\\\\.");

    /**
     * @param texts none if the record is malformed
     * @param width without the empty cells that a spreadsheet leaves at the end
     */
    private record CsvRecord(InputLine line, List<String> texts, int width) {
        static CsvRecord of(InputLine line, List<String> texts) {
            int width = texts.size();
            while (width > 0 && texts.get(width - 1).isEmpty()) {
                width--;
            }
            return new CsvRecord(
                    line, texts, width <= 1 && DECORATION.matcher(line.text()).matches() ? 0 : width);
        }

        List<String> used() {
            return texts.subList(0, width);
        }
    }

    private final LineReader lines;
    private final CsvFormat format;
    private final RowSource.Sink sink;
    private String separator = ",";
    private List<String> names = List.of();
    private boolean exported;

    CsvReader(LineReader lines, CsvFormat format, RowSource.Sink sink) {
        this.lines = lines;
        this.format = format;
        this.sink = sink;
    }

    /** The first row with two cells or more settles the separator. A lone cell above it is a title. */
    void read() throws IOException {
        List<InputLine> titles = new ArrayList<>();
        for (InputLine line = lines.next(); line != null && titles.size() <= MAX_TITLES; line = lines.next()) {
            separator = format.separator() != null ? format.separator() : FirstRow.separator(line.text());
            // The databases' tools quote nothing between tabs unless asked to, so there a value may start with a quote.
            boolean quotes = !format.unescapes()
                    || !separator.equals("\t")
                    || Stream.of(line.text().split("\t", -1)).anyMatch(cell -> cell.matches("\"[^\"]*\""));
            RecordSplitter splitter = new RecordSplitter(separator, quotes, format);
            List<String> texts = splitter.split(line, lines);
            if (texts == null
                    || (!format.hasHeader()
                            && format.escapes() == null
                            && line.text().endsWith("\\"))) {
                stopIfEscaped(line, "the first row does not end on its line");
                throw titles.isEmpty()
                        ? new IOException(line.location() + ": the first row has a quote that is not closed")
                        : FirstRow.unknownSeparator(titles.get(0));
            }
            CsvRecord first = CsvRecord.of(line, texts);
            if (first.width > 1) {
                nameColumns(first);
                readRows(first, splitter);
                return;
            } else if (first.width == 1) {
                titles.add(line);
            }
        }
        if (!titles.isEmpty()) {
            throw FirstRow.unknownSeparator(titles.get(0));
        }
    }

    private void nameColumns(CsvRecord first) throws IOException {
        FirstRow.check(first.line.location(), first.used(), format.header());
        names = IntStream.rangeClosed(1, format.hasHeader() ? first.width : first.texts.size())
                .mapToObj(n -> !format.hasHeader()
                        ? "" + n
                        : first.texts.get(n - 1).isEmpty() ? "unnamed" + n : first.texts.get(n - 1))
                .toList();
        exported = SpreadsheetCsv.isExport(names);
        // Each row of an export has only the columns of its kind.
        if (!exported) {
            sink.header(names);
        }
    }

    private void readRows(CsvRecord first, RecordSplitter splitter) throws IOException {
        ColumnTotals totals = new ColumnTotals(names.size());
        // The last rows wait here, since a total is known only once no data follows it.
        Deque<CsvRecord> last = new ArrayDeque<>(format.hasHeader() ? List.of() : List.of(first));
        for (InputLine line = lines.next(); line != null; line = lines.next()) {
            List<String> texts = splitter.split(line, lines);
            CsvRecord row = texts == null ? new CsvRecord(line, List.of(), 1) : CsvRecord.of(line, texts);
            // Files that were joined with cat repeat the header.
            if (texts == null
                    || (row.width > 0 && !(format.hasHeader() && row.used().equals(first.used())))) {
                last.add(row);
            }
            if (last.size() > MAX_TOTALS) {
                give(last.remove(), totals);
            }
        }
        while (!last.isEmpty()) {
            CsvRecord row = last.remove();
            boolean dataFollows = last.stream().anyMatch(later -> later.width > 1 && !totals.isTotal(later.texts));
            if (!exported && !format.verbatim() && !dataFollows && totals.isTotal(row.texts)) {
                sink.passOver(
                        row.line.location(), "passed over as a spreadsheet's total; add --verbatim if it is data");
            } else {
                give(row, totals);
            }
        }
    }

    private void give(CsvRecord given, ColumnTotals totals) throws IOException {
        if (given.texts.size() < names.size() || given.width > names.size()) {
            String widths = (format.hasHeader() ? "the header" : "the first row") + " has " + names.size()
                    + " cells, and this row " + given.texts.size();
            reject(given.line, given.texts.isEmpty() ? "has a quote that is not closed" : widths);
            return;
        }
        totals.add(given.used());
        List<Cell> cells =
                given.texts.stream().limit(names.size()).map(format::cell).toList();
        InputRow row = new InputRow(given.line.location(), names, cells, format.escapes() == null);
        sink.row(exported ? SpreadsheetCsv.restore(row) : row);
    }

    private void reject(InputLine line, String cause) throws IOException {
        stopIfEscaped(line, cause);
        boolean mayBeUnquoted = format.escapes() == null
                && separator.equals("\t")
                && line.text().contains("\"");
        sink.reject(
                line.location(),
                cause + (mayBeUnquoted ? "; with --unescape, quotes are text, as mysql -B writes them" : ""));
    }

    /** A row that escapes would explain stops the import, since the rest of its value could pass for another row. */
    private void stopIfEscaped(InputLine line, String cause) throws IOException {
        String text = line.text();
        if (format.escapes() == null
                && (text.endsWith("\\") || text.contains("\\" + separator) || text.contains("\\\""))) {
            throw new IOException(
                    line.location() + ": " + cause + ", and it has a backslash; add --unescape if the file "
                            + "comes from mysql -B, INTO OUTFILE or psql's COPY, or else --no-unescape");
        }
    }
}
