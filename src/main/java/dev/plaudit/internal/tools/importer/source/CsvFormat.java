package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.SpreadsheetCsv;
import org.jspecify.annotations.Nullable;

/**
 * What the operator has said about a CSV or TSV file. Null means that they have not.
 *
 * @param header whether the first row holds the columns' names
 * @param escapes whether backslashes are escapes, as in the output of {@code mysql -B}, INTO OUTFILE and psql's COPY
 * @param verbatim whether to take cells exactly as written
 */
public record CsvFormat(
        @Nullable String separator,
        @Nullable Boolean header,
        @Nullable Boolean escapes,
        boolean verbatim) {
    boolean hasHeader() {
        return !Boolean.FALSE.equals(header);
    }

    boolean unescapes() {
        return Boolean.TRUE.equals(escapes);
    }

    /** Unescaping has already emptied a null's \N, so one that is left is text. */
    Cell cell(String text) {
        return verbatim || (unescapes() && text.equals("\\N")) ? Cell.of(text) : SpreadsheetCsv.cell(text);
    }
}
