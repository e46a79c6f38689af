package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.internal.tools.client.TerminalText;
import dev.plaudit.internal.tools.importer.mapping.ImportField;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells from a table's first row what separates its cells, and whether they are names or data. */
final class FirstRow {
    private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");

    private FirstRow() {}

    static String separator(String line) {
        String unquoted = QUOTED.matcher(line).replaceAll("");
        // Of equally frequent ones, max keeps the first.
        return SEPARATORS.stream()
                .max(Comparator.comparingLong(separator ->
                        unquoted.chars().filter(c -> c == separator.charAt(0)).count()))
                .orElseThrow();
    }

    /** For a file in which no separator was found. */
    static IOException unknownSeparator(LineReader.InputLine line) {
        String found = line.location() + ": " + TerminalText.value(line.text());
        return new IOException(found + " starts neither JSON nor a table with commas, semicolons, tabs or |; "
                + "save the data as one of those, or name what is between cells, as in --separator ::");
    }

    /** @param header what the operator has said */
    static void check(String location, List<String> cells, @Nullable Boolean header) throws IOException {
        long knownNames = cells.stream().filter(ImportField::isKnownColumn).count();
        // Pandas names columns 0, 1 and so on if they have no names.
        boolean numbered =
                IntStream.range(0, cells.size()).allMatch(i -> cells.get(i).equals(Integer.toString(i)));
        boolean halfAreNumbers =
                2 * cells.stream().filter(cell -> cell.matches("[-+\\d.,:/ ]+")).count() >= cells.size();
        if (header == null && knownNames == 0 && halfAreNumbers && !numbered) {
            throw new IOException(location + ": the file seems to have no header, since it starts with "
                    + TerminalText.values(cells.stream()) + "; add --no-header and number the columns from 1, as in "
                    + "--column resource=1 --column user=2, or add --header if those are names");
        }
        if (Boolean.FALSE.equals(header) && knownNames > 1) {
            throw new IOException(location + ": " + TerminalText.values(cells.stream())
                    + " are names of columns; leave out --no-header");
        }
    }
}
