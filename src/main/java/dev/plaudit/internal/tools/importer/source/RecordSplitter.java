package dev.plaudit.internal.tools.importer.source;

import java.util.List;

/**
 * Splits one record into cells. CSV libraries read neither the escapes of the databases' tools nor a separator of
 * several characters, and they trim the bytes 0 and 1 of a BIT column as if they were spaces.
 *
 * @param quotes whether a cell may be enclosed in double quotes
 * @param escapes whether a backslash starts an escape
 * @param trims whether spaces around a cell are dropped
 */
record RecordSplitter(String separator, boolean quotes, boolean escapes, boolean trims) {
    private static final String ESCAPE_LETTERS = "0bfnrtvZ";
    private static final String ESCAPED_CHARS = "\0\b\f\n\r\t\013\032";

    enum SplitOutcome {
        COMPLETE,
        /** The text ends inside quotes or on a backslash, so the record goes on in the next line. */
        CONTINUES,
        /** Something follows a closing quote. */
        MALFORMED
    }

    /** Replaces the list's contents with the cells. */
    SplitOutcome split(String text, List<String> cells) {
        cells.clear();
        for (int at = 0; ; at += separator.length()) {
            int start = trims ? skipSpaces(text, at) : at;
            at = quotes && text.startsWith("\"", start)
                    ? readQuoted(text, start + 1, cells)
                    : readPlain(text, start, cells);
            if (at < 0) {
                return SplitOutcome.CONTINUES;
            }
            if (at == text.length()) {
                return SplitOutcome.COMPLETE;
            }
            if (!text.startsWith(separator, at)) {
                return SplitOutcome.MALFORMED;
            }
        }
    }

    /** Returns where the cell ends, or -1 if it does not. */
    private int readPlain(String text, int start, List<String> cells) {
        int end = escapes ? endOfEscaped(text, start) : text.indexOf(separator, start);
        if (end > text.length()) {
            return -1;
        }
        end = end < 0 ? text.length() : end;
        int last = end;
        while (trims && last > start && isSpace(text, last - 1)) {
            last--;
        }
        String cell = text.substring(start, last);
        cells.add(escapes ? unescape(cell) : cell);
        return end;
    }

    private int endOfEscaped(String text, int start) {
        int at = start;
        while (at < text.length() && !text.startsWith(separator, at)) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return at;
    }

    private int readQuoted(String text, int start, List<String> cells) {
        StringBuilder cell = new StringBuilder();
        for (int at = start; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '"' && !text.startsWith("\"", at + 1)) {
                cells.add(escapes ? unescape(cell.toString()) : cell.toString());
                return skipSpaces(text, at + 1);
            }
            cell.append(c);
            if (c == '"') {
                at++;
            } else if (escapes && c == '\\' && ++at < text.length()) {
                cell.append(text.charAt(at));
            }
        }
        return -1;
    }

    static String unescape(String cell) {
        if (cell.equals("\\N")) {
            return "";
        }
        StringBuilder text = new StringBuilder(cell.length());
        for (int at = 0; at < cell.length(); at++) {
            char c = cell.charAt(at);
            if (c == '\\' && at + 1 < cell.length()) {
                c = cell.charAt(++at);
                int letter = ESCAPE_LETTERS.indexOf(c);
                c = letter < 0 ? c : ESCAPED_CHARS.charAt(letter);
            }
            text.append(c);
        }
        return text.toString();
    }

    private int skipSpaces(String text, int from) {
        int at = from;
        while (at < text.length() && isSpace(text, at)) {
            at++;
        }
        return at;
    }

    private boolean isSpace(String text, int at) {
        return (text.charAt(at) == ' ' || text.charAt(at) == '\t') && !text.startsWith(separator, at);
    }
}
