package dev.plaudit.internal.tools.importer.mapping;

import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.model.Problem;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tables mark a row as deleted, trashed or locked with a flag, with its own id, or with the time. */
final class FlagParser {
    private static final Pattern NO = Pattern.compile("|false|f|no|n|[-0:. tz]*0[-0:. tz]*|-?infinity|-\\d{5,}");
    private static final Pattern YES = Pattern.compile("true|t|yes|y|\\d[-+\\d:./, tz]*( ?[ap]m| utc)?");
    private static final Pattern YEAR_FIRST =
            Pattern.compile("(?<year>\\d{4})[-/.](?<first>\\d\\d?)[-/.](?<second>\\d\\d?)(\\D.*)?");
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<first>\\d\\d?)[-/.](?<second>\\d\\d?)[-/.](?<year>\\d{4}|70)(\\D.*)?");

    private FlagParser() {}

    static boolean isSet(ImportField field, Cell cell) {
        String text = cell.code().toLowerCase(Locale.ROOT);
        if (text.isEmpty() || NO.matcher(text).matches() || meansNever(text)) {
            return false;
        }
        if (YES.matcher(text).matches()) {
            return true;
        }
        throw Problem.invalid(field + " " + TerminalText.value(text)
                + " is not a number, a time, true or false; choose the rows with --where, and add --column " + field
                + "=");
    }

    /** A column that may not be null holds a date up to 1970-01-01, in any zone, or one far ahead. */
    private static boolean meansNever(String text) {
        Matcher date = YEAR_FIRST.matcher(text);
        if (!date.matches()) {
            date = YEAR_LAST.matcher(text);
        }
        if (!date.matches()) {
            return false;
        }
        int year = date.group("year").equals("70") ? 1970 : Integer.parseInt(date.group("year"));
        boolean newYearsDay = Integer.parseInt(date.group("first")) == 1 && Integer.parseInt(date.group("second")) == 1;
        return year < 1970
                || (year == 1970 && newYearsDay)
                || year > Year.now(ZoneOffset.UTC).getValue() + 1;
    }
}
