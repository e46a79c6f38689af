package dev.plaudit.internal.tools.client;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Escapes and truncates users' text for a terminal. */
public final class TerminalText {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]");
    private static final int MAX_VALUE_CHARS = 60;
    private static final int MAX_VALUES = 25;
    private static final int MAX_LINE_CHARS = 2_000;

    private TerminalText() {}

    public static String value(String text) {
        return '"' + truncate(text, MAX_VALUE_CHARS) + '"';
    }

    public static String values(Stream<String> texts) {
        return texts.limit(MAX_VALUES).map(TerminalText::value).collect(Collectors.joining(", "));
    }

    /** Escapes control characters, so that the text can neither move the cursor nor start a new line. */
    public static String line(String text) {
        return UNPRINTABLE
                .matcher(truncate(text, MAX_LINE_CHARS))
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    private static String truncate(String text, int chars) {
        return text.length() > chars ? text.substring(0, chars) + "..." : text;
    }
}
