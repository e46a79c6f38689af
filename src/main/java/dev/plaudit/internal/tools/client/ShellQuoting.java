package dev.plaudit.internal.tools.client;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Commands as a person would paste them into a shell. */
public final class ShellQuoting {
    private ShellQuoting() {}

    public static String line(List<String> words) {
        return words.stream().map(ShellQuoting::quote).collect(joining(" "));
    }

    private static String quote(String word) {
        return word.matches("[\\w./:=@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
