package dev.plaudit.internal.value;

import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A resource's numbers at one version. Neither map holds a zero.
 *
 * @param reactions how many users chose each reaction, in the order in which they came into use
 * @param count how many users like it
 * @param amounts the sum of each reaction's amounts
 * @param frozenUntil while its likes are being merged into another resource, only admin calls may change it
 */
public record Tally(
        long version,
        @Nullable String owner,
        Map<String, Long> reactions,
        long count,
        Map<String, Long> amounts,
        Attributes attributes,
        @Nullable Moment frozenUntil) {
    public static final Tally NONE = ofPlainLikes(0, null, Map.of());

    /** Each user has one reaction, with an amount of 1. */
    public static Tally ofPlainLikes(long version, @Nullable String owner, Map<String, Long> reactions) {
        long count = reactions.values().stream().mapToLong(Long::longValue).sum();
        return new Tally(version, owner, reactions, count, reactions, Attributes.NONE, null);
    }

    public Tally atVersion(long newVersion) {
        return new Tally(newVersion, owner, reactions, count, amounts, attributes, frozenUntil);
    }

    public Tally withFreeze(long newVersion, @Nullable Moment until) {
        return new Tally(newVersion, owner, reactions, count, amounts, attributes, until);
    }

    /** Only the owner and the attributes. */
    public Tally withoutLikes() {
        return new Tally(0, owner, Map.of(), 0, Map.of(), attributes, frozenUntil);
    }

    public boolean hasAttributes() {
        return owner != null || frozenUntil != null || !attributes.equals(Attributes.NONE);
    }

    public Tally withAttributes(long newVersion, @Nullable String newOwner, Attributes newAttributes) {
        return new Tally(newVersion, newOwner, reactions, count, amounts, newAttributes, frozenUntil);
    }

    /** After one user's reactions and amounts changed; an empty map stands for no like. */
    public Tally changed(long newVersion, Map<String, Integer> from, Map<String, Integer> to) {
        String plain = from.isEmpty() && reactions.size() <= 1 && Choices.unlessPlain(to) == null
                ? Choices.earliest(to)
                : null;
        if (plain != null
                && (reactions.isEmpty() || reactions.containsKey(plain))
                && reactions.getOrDefault(plain, 0L) == count
                && amounts.getOrDefault(plain, 0L) == count) {
            // Most likes are one more of the only reaction, and each is replayed several times.
            Map<String, Long> one = Map.of(plain, count + 1);
            return new Tally(newVersion, owner, one, count + 1, one, attributes, frozenUntil);
        }
        Map<String, Long> users = new LinkedHashMap<>(reactions);
        Map<String, Long> sums = new LinkedHashMap<>(amounts);
        // In this order, a reaction that the user keeps never reaches zero, and so keeps its place.
        to.forEach((reaction, amount) -> {
            add(users, reaction, 1);
            add(sums, reaction, amount);
        });
        from.forEach((reaction, amount) -> {
            add(users, reaction, -1);
            add(sums, reaction, -amount);
        });
        long newCount = count - (from.isEmpty() ? 0 : 1) + (to.isEmpty() ? 0 : 1);
        return new Tally(newVersion, owner, users, newCount, sums, attributes, frozenUntil);
    }

    private static void add(Map<String, Long> numbers, String reaction, long gain) {
        numbers.merge(reaction, gain, (old, more) -> old + more == 0 ? null : old + more);
    }
}
