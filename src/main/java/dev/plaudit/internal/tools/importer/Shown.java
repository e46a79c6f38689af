package dev.plaudit.internal.tools.importer;

import java.util.Locale;
import java.util.regex.Pattern;

/** Users' text on its way to a terminal. */
final class Shown {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]");
    private static final int VALUE_CHARS = 60;
    private static final int LINE_CHARS = 2_000;

    private Shown() {}

    static String value(String text) {
        return '"' + cut(text, VALUE_CHARS) + '"';
    }

    /** One line that can neither move the cursor nor pass for two. */
    static String line(String text) {
        return UNPRINTABLE
                .matcher(cut(text, LINE_CHARS))
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }

    static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    private static String cut(String text, int chars) {
        return text.length() > chars ? text.substring(0, chars) + "..." : text;
    }
}
