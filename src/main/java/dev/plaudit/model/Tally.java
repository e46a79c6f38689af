package dev.plaudit.model;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A resource's numbers at one version. Neither map holds a zero.
 *
 * @param reactions how many users chose each reaction
 * @param count how many users like it
 * @param amounts the sum of each reaction's amounts
 */
public record Tally(
        long version,
        @Nullable String owner,
        Map<String, Long> reactions,
        long count,
        Map<String, Long> amounts,
        Attributes attributes) {
    public static final Tally NONE = new Tally(0, null, Map.of());

    /** Of plain likes: each user has one reaction, with an amount of 1. */
    public Tally(long version, @Nullable String owner, Map<String, Long> reactions) {
        this(version, owner, reactions, sum(reactions), reactions, Attributes.NONE);
    }

    public Tally atVersion(long newVersion) {
        return new Tally(newVersion, owner, reactions, count, amounts, attributes);
    }

    public Tally withAttributes(long newVersion, @Nullable String newOwner, Attributes newAttributes) {
        return new Tally(newVersion, newOwner, reactions, count, amounts, newAttributes);
    }

    /** After one user's plain like went from one reaction to another; null stands for no like. */
    public Tally moved(long newVersion, @Nullable String from, @Nullable String to) {
        return changed(newVersion, from == null ? Map.of() : Map.of(from, 1), to == null ? Map.of() : Map.of(to, 1));
    }

    /** After one user's reactions and amounts changed; an empty map stands for no like. */
    public Tally changed(long newVersion, Map<String, Integer> from, Map<String, Integer> to) {
        Map<String, Long> users = new TreeMap<>(reactions);
        Map<String, Long> sums = new TreeMap<>(amounts);
        from.forEach((reaction, amount) -> {
            add(users, reaction, -1);
            add(sums, reaction, -amount);
        });
        to.forEach((reaction, amount) -> {
            add(users, reaction, 1);
            add(sums, reaction, amount);
        });
        long newCount = count - (from.isEmpty() ? 0 : 1) + (to.isEmpty() ? 0 : 1);
        return new Tally(newVersion, owner, users, newCount, sums, attributes);
    }

    /** With a weight of 1 for every reaction. */
    public Summary summary(Resource resource) {
        return new Summary(resource.type(), resource.id(), count, reactions, version);
    }

    private static void add(Map<String, Long> numbers, String reaction, long gain) {
        numbers.merge(reaction, gain, (old, more) -> old + more == 0 ? null : old + more);
    }

    static long sum(Map<String, Long> numbers) {
        return numbers.values().stream().mapToLong(Long::longValue).sum();
    }
}
