package dev.plaudit.internal.value;

import dev.plaudit.model.Problem;

/** The rules for names and ids. Each check returns its value, or throws a problem that names the field. */
public final class IdRules {
    public static final int NAME_CHARS = 32;
    public static final int RESOURCE_BYTES = 255;
    public static final int USER_BYTES = 128;
    public static final int REACTION_BYTES = 64;

    private static final String EMOJI_STYLE = "\uFE0F";

    private IdRules() {}

    /** A type. */
    public static String name(String field, String value) {
        boolean valid = !value.isEmpty() && value.length() <= NAME_CHARS;
        for (int i = 0; valid && i < value.length(); i++) {
            char c = value.charAt(i);
            valid = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (i > 0 && (c == '_' || c == '-'));
        }
        if (!valid) {
            throw Problem.invalid(field + " must match [a-z0-9][a-z0-9_-]{0,31}");
        }
        return value;
    }

    /** Returns the spelling that it is stored under. */
    public static String reaction(String field, String value) {
        return id(field, IdRules.storedReaction(text(field, value, REACTION_BYTES)), REACTION_BYTES);
    }

    /** Keyboards differ in whether they send U+FE0F with an emoji, so reactions are stored without it. */
    public static String storedReaction(String reaction) {
        return reaction.replace(EMOJI_STYLE, "");
    }

    public static String resourceId(String field, String value) {
        return id(field, value, RESOURCE_BYTES);
    }

    /** A user or an owner. */
    public static String user(String field, String value) {
        return id(field, value, USER_BYTES);
    }

    private static String id(String field, String value, int maxBytes) {
        if (value.equals(".") || value.equals("..")) {
            throw Problem.invalid(field + " must not be . or ..");
        }
        return text(field, value, maxBytes);
    }

    /** One line of text. Half a surrogate pair is refused, since UTF-8 would store every such half alike. */
    public static String text(String field, String value, int maxBytes) {
        int bytes = 0;
        for (int i = 0; i < value.length(); ) {
            int point = value.codePointAt(i);
            if (Character.isISOControl(point)) {
                throw Problem.invalid(field + " must not contain control characters");
            }
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw Problem.invalid(field + " must be valid Unicode");
            }
            bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
            i += Character.charCount(point);
        }
        if (bytes == 0 || bytes > maxBytes) {
            throw Problem.invalid(field + " must be 1 to " + maxBytes + " bytes of UTF-8");
        }
        return value;
    }
}
