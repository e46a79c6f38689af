package dev.plaudit.internal.tools.importer.source;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
     * A total has a label, and numbers that count or sum their columns. A known word for it needs more signs, since an id
     * may be that word. Any other label needs a cell that is unlike those above it, and only such numbers beside it.
     */
    boolean isTotal(List<String> cells) {
        List<Integer> used = IntStream.range(0, Math.min(cells.size(), filled.length))
                .filter(i -> !cells.get(i).isEmpty())
                .boxed()
                .toList();
        List<Integer> texts = used.stream().filter(i -> !isNumber(cells.get(i))).toList();
        Predicate<Integer> unlikeThoseAbove = i -> filled[i] > 0 && numbers[i] == (texts.contains(i) ? filled[i] : 0);
        long addUp = used.stream()
                .filter(i ->
                        !texts.contains(i) && (digits(cells.get(i)) == filled[i] || digits(cells.get(i)) == sums[i]))
                .count();
        boolean unlike = used.stream().anyMatch(unlikeThoseAbove);
        boolean labelLeads = texts.size() == 1 && texts.get(0).equals(used.get(0));
        List<Integer> words = texts.stream()
                .filter(i -> LABEL.matcher(cells.get(i)).matches())
                .toList();
        if (words.isEmpty()) {
            return rows > 1 && unlike && texts.size() == 1 && addUp == used.size() - 1 && addUp > (labelLeads ? 0 : 1);
        }
        boolean hasGap = IntStream.range(0, filled.length).anyMatch(i -> filled[i] == rows && !used.contains(i));
        long signs = Stream.of(labelLeads, unlike, addUp > 0, hasGap)
                .filter(sign -> sign)
                .count();
        return rows > 0 && (signs > 1 || words.stream().anyMatch(unlikeThoseAbove));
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
