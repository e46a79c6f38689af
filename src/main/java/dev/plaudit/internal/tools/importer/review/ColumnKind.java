package dev.plaudit.internal.tools.importer.review;

import dev.plaudit.internal.tools.client.ShellQuoting;
import dev.plaudit.internal.tools.client.TerminalText;
import java.util.List;
import java.util.stream.Stream;

/** What an unused column may hold that changes the meaning of its rows, and the options that would read it. */
enum ColumnKind {
    TIME("a time, and no column gives likedAt", "--column likedAt=%1$s"),
    STATUS(
            "a status, and its values differ",
            "--where %1$s=VALUE to take only the standing likes, or --column deleted=%1$s, or --column op=%1$s with --map-op"),
    VOTE(
            "a vote or a reaction, and its values differ",
            "--column reaction=%1$s with --map-reaction, or --column amount=%1$s, or --where %1$s=VALUE to take only the likes"),
    TYPE(
            "a type, and its values differ",
            "--column type=%1$s with --map-type, or --column reaction=%1$s, or --where %1$s=VALUE to take one kind");

    private final String description;
    private final String options;

    ColumnKind(String description, String options) {
        this.description = description;
        this.options = options;
    }

    String advice(String column, Stream<String> values) {
        String word = ShellQuoting.line(List.of(column));
        return "column " + TerminalText.value(column) + " (" + TerminalText.values(values) + ") looks like "
                + description + "; add " + String.format(options, word)
                + "; or, if it does not matter, --ignore-column " + word;
    }
}
