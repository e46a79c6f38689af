package dev.plaudit.internal.tools.importer.review;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of a column that serves no field, and what they and its name suggest that it is. No blank or odd cell changes the verdict. */
final class UnusedColumn {
    /** A column with more different values than this is no code. */
    private static final int MAX_CODES = 100;

    private static final int MAX_STATUSES = 20;
    private static final int MAX_VALUE_CHARS = 100;
    private static final int MAX_TIME_SAMPLES = 1_000;
    private static final int SHOWN_VALUES = 5;
    private static final long YEAR_1995 = 788_918_400;

    // These are searched for in the name's words, in lower case with a space between.
    private static final Pattern ID_NAME = Pattern.compile(
            "^$|^unnamed|(\\b|u+)id$|\\b(key|pk|no|nr|number|index|idx|row|seq|ip|ip ?addr\\w*|ipv4|phone|tel)$");
    private static final Pattern HARMLESS_NAME = Pattern.compile(
            "\\b(counts?|total|title|device|browser|os|client|platform|agent|ip|mime|mobile"
                    + "|notif\\w+|read|seen|sent|sync\\w*|verified|anonymous|gender|sex|version|url|email|country|city)\\b");
    private static final Pattern TIME_NAME =
            Pattern.compile("(time|date|stamp)|\\b(at|on|ts|dt|when|day|created?|added|updated|modified)\\b|时间|日期");
    private static final Pattern REMOVAL_NAME =
            Pattern.compile("\\b(is)?(del|delet\\w+|remov\\w+|cancel\\w*|withdraw\\w*|revo[kc]\\w+|retract\\w*"
                    + "|unliked?|undo|undone|discard\\w*|trash\\w*|archived|hidden|disabled)\\b|删除|取消");
    private static final Pattern STATUS_NAME = Pattern.compile(
            "status\\b|\\b(is)?(state|(in)?active|enabled?|valid|visible|flag|action|event|operation|verb)\\b|状态");
    private static final Pattern VOTE_NAME =
            Pattern.compile("(vote|score|rating)\\b|\\b(value|direction|dir|weight|stars?|dislike|sentiment|polarity"
                    + "|points?|reaction|emoji|claps)\\b|评分");
    private static final Pattern TYPE_NAME =
            Pattern.compile("type\\b|typeid|\\b(kind|class|model|entity|table|module)\\b|类型");

    // Each of these matches a whole value.
    private static final Pattern DATE = Pattern.compile(
            "(?i)(\\d{4}[-/.年]\\d\\d?[-/.月]\\d\\d?日?|\\d\\d?[-/.]\\d\\d?[-/.](19|20)\\d\\d|\\d\\d?/\\d\\d?/\\d\\d"
                    + "|(\\w{3,9},? )?(\\d\\d?[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]\\d[-+\\d:, a-z]*\\d)([T ,]+\\d\\d?:\\d.*)?");
    private static final Pattern UNIX_TIME = Pattern.compile("\\d{9,10}(\\.\\d+)?|\\d{12,13}|\\d{15,16}");
    private static final Pattern LONG_NUMBER = Pattern.compile("\\d{5,}([.,]\\d+)?|\\d[.,]\\d+[Ee]\\+\\d+");
    private static final Pattern STATUS_VALUE = Pattern.compile(
            "(?i)|[01tfyn]|true|false|yes|no|on|off|ok|normal|live|(in)?active|(in)?valid|enabled|disabled"
                    + "|deleted|removed|cancell?ed|withdrawn|revoked|pending|approved|rejected|spam|(un)?liked?|add(ed)?|remove");
    static final Pattern VOTE_VALUE = Pattern.compile(
            "(?i)|[-+]?1|0|[-+]|(thumbs?.?)?(up|down)(vote)?|(dis)?liked?|love|heart|haha|laugh|wow|sad|angry"
                    + "|positive|negative|\\p{So}[\\p{So}\\p{Sk}\\p{Mn}\\p{Cf}]*");
    private static final Pattern TYPE_VALUE = Pattern.compile(
            "(?i)\\w+((\\\\+|::)\\w+)*(\\\\+|::)models?(\\\\+|::).+|(post|comment|article|topic|thread|question|answer"
                    + "|video|photo|image|page|product|review|message)s?|repl(y|ies)|stor(y|ies)");
    private static final Pattern PLACE_CODE = Pattern.compile("|[A-Z]{2}");

    private final String name;
    private final String words;
    private final Map<String, Long> rowsByValue = new LinkedHashMap<>();
    private long filledRows;
    private int timeSamples;
    private int times;
    private boolean besideUndatedLike;

    UnusedColumn(String name) {
        this.name = name;
        this.words = name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}\\p{N}]+", " ")
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    /** @param undated whether the row's like has no column for its time */
    void add(String value, boolean undated) {
        if (value.isEmpty()) {
            return;
        }
        filledRows++;
        besideUndatedLike |= undated;
        String start = value.substring(0, Math.min(value.length(), MAX_VALUE_CHARS));
        if (rowsByValue.size() <= MAX_CODES || rowsByValue.containsKey(start)) {
            rowsByValue.merge(start, 1L, Long::sum);
        }
        if (timeSamples < MAX_TIME_SAMPLES) {
            timeSamples++;
            times += isTime(start) ? 1 : 0;
        }
    }

    /** @param rows how many there were, with this column or without it */
    Optional<String> objection(long rows) {
        Set<String> seen = new LinkedHashSet<>(rowsByValue.keySet());
        if (filledRows < rows) {
            seen.add("");
        }
        return Optional.ofNullable(kind(seen))
                .map(kind -> kind.advice(name, seen.stream().limit(SHOWN_VALUES)));
    }

    private @Nullable ColumnKind kind(Set<String> seen) {
        if (seen.size() > 1 && named(REMOVAL_NAME) && !named(HARMLESS_NAME)) {
            return ColumnKind.STATUS;
        }
        if (besideUndatedLike && times > 0 && 2 * times >= timeSamples) {
            return ColumnKind.TIME;
        }
        if (2 * times > timeSamples || seen.size() < 2 || named(HARMLESS_NAME)) {
            return null;
        }
        // An id that repeats may point into a table of statuses. One that does not is a row number.
        boolean id = named(ID_NAME) && !named(TYPE_NAME);
        boolean repeats = rowsByValue.size() <= MAX_STATUSES && filledRows > Math.max(2, 2 * (rowsByValue.size() - 1));
        if (id && !repeats) {
            return null;
        }
        ColumnKind byName = rowsByValue.size() <= MAX_CODES ? kindByName(seen) : null;
        return byName != null || (id && !words.startsWith("unnamed")) ? byName : kindByValues(seen);
    }

    private @Nullable ColumnKind kindByName(Set<String> seen) {
        if (named(VOTE_NAME)) {
            return ColumnKind.VOTE;
        }
        if (named(STATUS_NAME)
                && rowsByValue.size() <= MAX_STATUSES
                && !seen.stream().allMatch(PLACE_CODE.asMatchPredicate())) {
            return ColumnKind.STATUS;
        }
        return named(TYPE_NAME) ? ColumnKind.TYPE : null;
    }

    private @Nullable ColumnKind kindByValues(Set<String> seen) {
        if (differsWithin(seen, STATUS_VALUE)) {
            return ColumnKind.STATUS;
        }
        if (differsWithin(seen, VOTE_VALUE)) {
            return ColumnKind.VOTE;
        }
        return differsWithin(seen, TYPE_VALUE) ? ColumnKind.TYPE : null;
    }

    private boolean isTime(String value) {
        if (DATE.matcher(value).matches()) {
            return true;
        }
        if (named(ID_NAME)) {
            return false;
        }
        if (named(TIME_NAME) && LONG_NUMBER.matcher(value).matches()) {
            return true;
        }
        if (!UNIX_TIME.matcher(value).matches()) {
            return false;
        }
        double seconds = Double.parseDouble(value);
        while (seconds >= 1e11) {
            seconds /= 1_000;
        }
        return seconds >= YEAR_1995 && seconds <= (double) Instant.now().getEpochSecond();
    }

    private boolean named(Pattern pattern) {
        return pattern.matcher(words).find();
    }

    /** Whether it has different values of this kind, and no other in more than one row, or one in a hundred. */
    private boolean differsWithin(Set<String> seen, Pattern kind) {
        List<String> matching = seen.stream().filter(kind.asMatchPredicate()).toList();
        long oddRows = filledRows
                - matching.stream()
                        .mapToLong(value -> rowsByValue.getOrDefault(value, 0L))
                        .sum();
        return matching.size() > 1 && oddRows <= Math.max(1, filledRows / 100);
    }
}
