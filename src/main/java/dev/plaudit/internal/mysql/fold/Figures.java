package dev.plaudit.internal.mysql.fold;

import dev.plaudit.internal.value.Tally;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The numbers of a resource or an owner, within one window or of all time.
 *
 * @param up the part of the score that is positive, and so the most that any window can hold of it
 * @param users how many hold each reaction
 */
public record Figures(long likes, long score, long up, Map<String, Long> users) {
    public static final Figures NONE = ofPlainLikes(0);

    /** Without its one reaction, for which a plain type has no list. */
    public static Figures ofPlainLikes(long likes) {
        return new Figures(likes, likes, likes, Map.of());
    }

    public static Figures ofBase(long base) {
        return new Figures(0, base, base, Map.of());
    }

    public static Figures of(Tally tally, Scoring scoring) {
        long score = Objects.requireNonNullElse(tally.attributes().base(), 0L);
        long up = score;
        for (Map.Entry<String, Long> amount : tally.amounts().entrySet()) {
            long part = scoring.weight(amount.getKey()) * amount.getValue();
            score += part;
            up += Math.max(0, part);
        }
        return new Figures(tally.count(), score, up, tally.reactions());
    }

    public static Figures of(String reaction, Counts counts, Scoring scoring) {
        long score = scoring.weight(reaction) * counts.amount();
        return new Figures(counts.likes(), score, Math.max(0, score), Map.of(reaction, counts.users()));
    }

    /** The part of the score that is negative, as a positive number. */
    public long down() {
        return up - score;
    }

    public Figures plus(Figures other) {
        Map<String, Long> allUsers = new HashMap<>(users);
        other.users.forEach((reaction, count) -> allUsers.merge(reaction, count, Long::sum));
        return new Figures(likes + other.likes, score + other.score, up + other.up, allUsers);
    }
}
