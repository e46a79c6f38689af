package dev.plaudit.internal.mysql.fold;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What some likes add up to for one reaction.
 *
 * @param likes those whose earliest reaction it is, so that the sum over all reactions counts each like once
 * @param users those that hold it
 */
public record Counts(long likes, long users, long amount) {

    public static final Counts ZERO = new Counts(0, 0, 0);

    private static final Counts PLAIN = new Counts(1, 1, 1);

    /** One like, by reaction, from its columns. */
    static Map<String, Counts> of(String reaction, @Nullable Map<String, Integer> chosen) {
        return chosen == null ? Map.of(reaction, PLAIN) : of(chosen);
    }

    static Map<String, Counts> of(Map<String, Integer> chosen) {
        Map<String, Counts> counts = new HashMap<>();
        chosen.forEach((reaction, amount) -> counts.put(reaction, new Counts(counts.isEmpty() ? 1 : 0, 1, amount)));
        return counts;
    }

    public Counts plus(Counts other) {
        return new Counts(likes + other.likes, users + other.users, amount + other.amount);
    }

    public Counts times(long factor) {
        return new Counts(factor * likes, factor * users, factor * amount);
    }
}
