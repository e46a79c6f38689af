package dev.plaudit.internal.mysql.fold;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.config.Types;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.RankBy;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The settings of a type that its top lists and rankings depend on.
 *
 * @param reactions the listed ones, as they are stored
 * @param weights those that are not 1
 * @param stars the highest rating, if it is sorted by rating
 */
public record Scoring(List<String> reactions, Map<String, Integer> weights, List<RankBy> sorts, int stars) {
    public Scoring {
        sorts = requireNonNullElse(sorts, List.of()); // format 2 stored none
    }

    public static Scoring of(TypeRules type) {
        Types.Type settings = type.settings();
        Map<String, Integer> weights = new TreeMap<>(type.weights());
        weights.values().removeIf(weight -> weight == 1);
        return new Scoring(
                settings.reactions().stream().map(IdRules::storedReaction).toList(),
                weights,
                settings.sorts().stream().map(RankBy::of).distinct().sorted().toList(),
                settings.sorts().contains(Types.Sort.RATING) ? settings.maxAmount() : 0);
    }

    public int weight(String reaction) {
        return weights.getOrDefault(reaction, 1);
    }

    /** Whether a like with those reactions and amounts has a score above 0. */
    public boolean scoresAboveZero(Map<String, Integer> choice) {
        long score = 0;
        for (Map.Entry<String, Integer> chosen : choice.entrySet()) {
            score += (long) weight(chosen.getKey()) * chosen.getValue();
        }
        return score > 0;
    }

    /** Those of a resource's reactions that weigh more than 0. */
    public List<String> positiveReactions(Tally tally) {
        return tally.reactions().keySet().stream()
                .filter(reaction -> weight(reaction) > 0)
                .toList();
    }

    /** What lists are ordered by unless the caller says. Where there are downvotes, the most likes may be the worst. */
    public RankBy defaultOrder() {
        return weights.values().stream().anyMatch(weight -> weight < 0) ? RankBy.SCORE : RankBy.LIKES;
    }

    public boolean weighsAs(Scoring other) {
        return reactions.equals(other.reactions) && weights.equals(other.weights);
    }
}
