package dev.plaudit.internal.tools.importer.source;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Counts and sums the columns of a table, to tell a spreadsheet's total from a row of data. */
final class ColumnTotals {
    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d[\\d.,'\\h]*(E\\+\\d+)?");
    private static final Pattern LABEL = Pattern.compile(
            "(?iu)(grand |sub-?)?(tota{1,2}l(e|s|es|t)?|sum(m?[ae])?|som(a|me)?|count|gesamt(summe|ergebnis)?"
                    + "|ergebnis|anzahl|razem|celkem|toplam|jumlah|итого?|всего|[合总總小共][计計]|总数|総計|集計|汇总|합계|총계|المجموع)([\\h:].*)?");

    private final long[] filled;
    private final long[] numbers;
    private final long[] sums;
    private long rows;

    ColumnTotals(int width) {
        filled = new long[width];
        numbers = new long[width];
        sums = new long[width];
    }

    void add(List<String> cells) {
        rows++;
        for (int i = 0; i < cells.size(); i++) {
            filled[i] += cells.get(i).isEmpty() ? 0 : 1;
            if (isNumber(cells.get(i))) {
                numbers[i]++;
                sums[i] += digits(cells.get(i));
            }
        }
    }

    /**
     * A total is a label and then only numbers, with two of three signs: the label is a word for it, a cell is unlike all
     * those above it, and the numbers count or sum their columns. So it is found in any language.
     */
    boolean isTotal(List<String> cells) {
        int[] used = IntStream.range(0, Math.min(cells.size(), filled.length))
                .filter(i -> !cells.get(i).isEmpty())
                .toArray();
        if (rows == 0
                || used.length == 0
                || IntStream.of(used).anyMatch(i -> isNumber(cells.get(i)) == (i == used[0]))) {
            return false;
        }
        boolean unlike =
                IntStream.of(used).anyMatch(i -> filled[i] > 0 && numbers[i] == (i == used[0] ? filled[i] : 0));
        long addUp = IntStream.of(used)
                .skip(1)
                .filter(i -> digits(cells.get(i)) == filled[i] || digits(cells.get(i)) == sums[i])
                .count();
        if (LABEL.matcher(cells.get(used[0])).matches()) {
            return unlike
                    || addUp > 0
                    || used.length
                            < LongStream.of(filled)
                                    .filter(count -> count == rows)
                                    .count();
        }
        return unlike && rows > 1 && addUp > 0 && addUp == used.length - 1;
    }

    private static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    private static long digits(String number) {
        return number.chars()
                .filter(Character::isDigit)
                .asLongStream()
                .reduce(0, (value, digit) -> 10 * value + digit - '0');
    }
}
