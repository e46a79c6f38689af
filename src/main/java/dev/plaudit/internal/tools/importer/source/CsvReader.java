package dev.plaudit.internal.tools.importer.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import dev.plaudit.internal.tools.row.SpreadsheetCsv;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads CSV and TSV. Each record is parsed by itself, so that a malformed one does not affect the lines after it. */
final class CsvReader {
    private static final String SEPARATORS = ",;\t|";
    private static final int MAX_TITLES = 5;
    private static final int MAX_LINES_IN_RECORD = 1_000;

    private final LineReader lines;
    private final boolean verbatim;
    private final CsvFactory csv;
    private CsvSchema schema = CsvSchema.emptySchema();

    CsvReader(LineReader lines, boolean verbatim) {
        this.lines = lines;
        this.verbatim = verbatim;
        this.csv = new CsvFactory().configure(CsvParser.Feature.TRIM_SPACES, !verbatim);
    }

    void read(RowSource.Sink sink) throws IOException {
        List<String> names = header();
        if (names.isEmpty()) {
            return;
        }
        boolean exported = names.containsAll(SpreadsheetCsv.COLUMNS);
        sink.header(names);
        for (LineReader.InputLine line = lines.nextNonBlank(); line != null; line = lines.nextNonBlank()) {
            List<String> texts = line.defect() == null ? record(line) : null;
            if (texts == null) {
                sink.reject(line.location(), line.defect() != null ? line.defect() : "has a quote that is not closed");
            } else if (texts.size() >= names.size() && usedWidth(texts) <= names.size() && usedWidth(texts) > 0) {
                InputRow row = new InputRow(line.location(), names, cells(texts.subList(0, names.size())));
                sink.row(exported ? SpreadsheetCsv.restore(row) : row);
            } else if (usedWidth(texts) > 0) {
                sink.reject(line.location(), "the header has " + names.size() + " cells, and this row " + texts.size());
            }
        }
    }

    private List<Cell> cells(List<String> texts) {
        return texts.stream().map(verbatim ? Cell::of : SpreadsheetCsv::cell).toList();
    }

    /** The first row with two names or more, which also settles the separator. A lone cell above it is a title. */
    private List<String> header() throws IOException {
        List<String> title = List.of();
        int titles = 0;
        for (LineReader.InputLine line = lines.nextNonBlank();
                line != null && titles < MAX_TITLES;
                line = lines.nextNonBlank()) {
            List<String> names = names(line);
            if (names.size() > 1) {
                return names;
            }
            titles += names.size();
            title = title.isEmpty() ? names : title;
        }
        return title;
    }

    private List<String> names(LineReader.InputLine line) throws IOException {
        if (line.defect() != null) {
            throw new IOException(line.location() + ": " + line.defect());
        }
        schema = schema.withColumnSeparator(separator(line.text()));
        List<String> names = record(line);
        if (names == null) {
            throw new IOException(line.location() + ": the header has a quote that is not closed");
        }
        return List.copyOf(names.subList(0, usedWidth(names)));
    }

    private static char separator(String header) {
        String unquoted = header.replaceAll("\"[^\"]*\"", "");
        char best = SEPARATORS.charAt(0);
        for (int i = 1; i < SEPARATORS.length(); i++) {
            if (count(SEPARATORS.charAt(i), unquoted) > count(best, unquoted)) {
                best = SEPARATORS.charAt(i);
            }
        }
        return best;
    }

    /** Takes more lines while a quote is open, and puts them back if it does not close within the limits. */
    private @Nullable List<String> record(LineReader.InputLine first) throws IOException {
        List<String> texts = split(first.text());
        if (texts != null) {
            return texts;
        }
        Deque<LineReader.InputLine> taken = new ArrayDeque<>();
        StringBuilder text = new StringBuilder(first.text());
        long quotes = count('"', first.text());
        while (quotes % 2 == 1 && taken.size() < MAX_LINES_IN_RECORD && text.length() < LineReader.MAX_CHARS) {
            LineReader.InputLine line = lines.next();
            if (line == null) {
                break;
            }
            taken.push(line);
            text.append('\n').append(line.text());
            quotes += count('"', line.text());
        }
        if (quotes % 2 == 0 && taken.stream().allMatch(line -> line.defect() == null)) {
            texts = split(text.toString());
        }
        if (texts == null) {
            taken.forEach(lines::unread);
        }
        return texts;
    }

    /** Null unless the text is exactly one well-quoted record. */
    private @Nullable List<String> split(String text) throws IOException {
        try (CsvParser parser = csv.createParser(text)) {
            parser.setSchema(schema);
            List<String> texts = new ArrayList<>();
            parser.nextToken();
            while (parser.nextToken() == JsonToken.VALUE_STRING) {
                texts.add(parser.getText());
            }
            return parser.nextToken() == null ? texts : null;
        } catch (JsonProcessingException badQuotes) {
            return null;
        }
    }

    /** The width without the empty cells that a spreadsheet leaves at the end. */
    private static int usedWidth(List<String> texts) {
        int width = texts.size();
        while (width > 0 && texts.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    private static long count(char wanted, String text) {
        return text.chars().filter(c -> c == wanted).count();
    }
}
