package dev.plaudit.internal.mysql.fold;

import dev.plaudit.internal.value.Tally;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A resource's numbers within one window, or of all time.
 *
 * @param users how many hold each reaction
 */
public record Figures(long likes, long score, Map<String, Long> users) {

    public static final Figures NONE = new Figures(0, 0, Map.of());

    public static Figures of(Tally tally, Scoring scoring) {
        long score = Objects.requireNonNullElse(tally.attributes().base(), 0L);
        for (Map.Entry<String, Long> amount : tally.amounts().entrySet()) {
            score += scoring.weight(amount.getKey()) * amount.getValue();
        }
        return new Figures(tally.count(), score, tally.reactions());
    }

    public static Figures of(String reaction, Counts counts, Scoring scoring) {
        return new Figures(
                counts.likes(), scoring.weight(reaction) * counts.amount(), Map.of(reaction, counts.users()));
    }

    public Figures plus(Figures other) {
        Map<String, Long> allUsers = new HashMap<>(users);
        other.users.forEach((reaction, count) -> allUsers.merge(reaction, count, Long::sum));
        return new Figures(likes + other.likes, score + other.score, allUsers);
    }
}
