package dev.plaudit.internal.mysql.fold;

import java.util.Map;
import java.util.function.BiConsumer;

/**
 * What some likes add up to for one reaction.
 *
 * @param likes those whose earliest reaction it is, so that the sum over all reactions counts each like once
 * @param users those that hold it
 */
public record Counts(long likes, long users, long amount) {

    public static final Counts ZERO = new Counts(0, 0, 0);

    /** Hands over what so many likes with those reactions and amounts add to each reaction. A negative number takes away. */
    public static void ofLikes(long likes, Map<String, Integer> choice, BiConsumer<String, Counts> each) {
        long earliest = likes;
        for (Map.Entry<String, Integer> chosen : choice.entrySet()) {
            each.accept(chosen.getKey(), new Counts(earliest, likes, likes * chosen.getValue()));
            earliest = 0;
        }
    }

    public Counts plus(Counts other) {
        return new Counts(likes + other.likes, users + other.users, amount + other.amount);
    }

    public Counts times(long factor) {
        return new Counts(factor * likes, factor * users, factor * amount);
    }
}
