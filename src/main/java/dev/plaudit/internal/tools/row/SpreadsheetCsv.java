package dev.plaudit.internal.tools.row;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The CSV form of an export, escaped so that a spreadsheet leaves it intact, and the reading of cells that one saved. */
public final class SpreadsheetCsv {
    /** What every export has. Those of earlier versions have no more. */
    private static final List<String> FIRST_COLUMNS =
            List.of("type", "resource", "user", "reaction", "likedAt", "owner", "profileName", "profileAvatarUrl");

    /** The cells of chosen, hidden and block hold JSON. */
    private static final List<String> COLUMNS = Stream.concat(
                    FIRST_COLUMNS.stream(),
                    Stream.of("chosen", "parent", "base", "locked", "hidden", "block", "scope", "trashed", "createdAt"))
            .toList();

    public static final String HEADER = String.join(",", COLUMNS) + "\n";

    /** All is quoted, since a spreadsheet may also split at semicolons or spaces and find a formula after one. */
    private static final ObjectWriter CSV = new CsvMapper()
            .writer(CsvSchema.builder()
                    .addColumns(COLUMNS, CsvSchema.ColumnType.STRING)
                    .build())
            .with(CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS);

    private static final Pattern REWRITTEN_NUMBER = Pattern.compile("\\d([.,]\\d+)?[Ee]\\+\\d+|\\d+\\.0");
    /** How mongoexport writes an id in CSV. */
    private static final Pattern OBJECT_ID = Pattern.compile("ObjectId\\(\\p{XDigit}{24}\\)");

    private static final String FORMULA_STARTS = "=+-@＝＋－＠";
    private static final char ESCAPE = '\'';

    private SpreadsheetCsv() {}

    public static boolean isExport(List<String> header) {
        return header.containsAll(FIRST_COLUMNS);
    }

    /** A line of an export as a row under {@link #HEADER}, with its line end. */
    public static String row(JsonNode line) {
        Map<String, String> cells = new HashMap<>();
        InputRow row = JsonRow.ofExport("", line);
        for (int i = 0; i < row.names().size(); i++) {
            cells.put(row.names().get(i), escape(row.cells().get(i).text()));
        }
        cells.keySet().retainAll(COLUMNS);
        try {
            return CSV.writeValueAsString(cells);
        } catch (JsonProcessingException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Puts an apostrophe before text that a spreadsheet would run, or that an import would not take as it stands. */
    private static String escape(String text) {
        char first = text.isEmpty() ? 'a' : text.charAt(0);
        boolean plain = first != ESCAPE
                && FORMULA_STARTS.indexOf(first) < 0
                && !Character.isSpaceChar(first)
                && cell(text).equals(Cell.of(text));
        return plain ? text : ESCAPE + text;
    }

    public static Cell cell(String text) {
        if (text.equals("NULL") || text.equals("\\N")) {
            return Cell.EMPTY;
        }
        if (text.startsWith("ObjectId(") && OBJECT_ID.matcher(text).matches()) {
            return Cell.of(text.substring("ObjectId(".length(), text.length() - 1));
        }
        boolean decimal = text.indexOf('+') > 0 || text.endsWith(".0");
        if (decimal && REWRITTEN_NUMBER.matcher(text).matches()) {
            return new Cell(
                    text,
                    "looks like a number that a spreadsheet rewrote; save the column as text, "
                            + "or add --verbatim if the id really is that");
        }
        return Cell.of(text);
    }

    /** Turns a row of an export back into its JSON line, whose keys say what kind of line it is. */
    public static InputRow restore(InputRow row) {
        List<String> names = new ArrayList<>();
        List<Cell> cells = new ArrayList<>();
        for (int i = 0; i < row.names().size(); i++) {
            Cell cell = row.cells().get(i);
            if (!cell.text().isEmpty() && COLUMNS.contains(row.names().get(i))) {
                names.add(row.names().get(i));
                cells.add(cell.text().charAt(0) == ESCAPE ? Cell.of(cell.text().substring(1)) : cell);
            }
        }
        return new InputRow(row.location(), names, cells);
    }
}
