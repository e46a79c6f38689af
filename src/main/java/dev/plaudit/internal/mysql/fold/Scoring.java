package dev.plaudit.internal.mysql.fold;

import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.IdRules;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The settings of a type that its top lists and rankings depend on.
 *
 * @param reactions the listed ones, as they are stored
 * @param weights those that are not 1
 */
public record Scoring(List<String> reactions, Map<String, Integer> weights) {

    public static Scoring of(TypeRules type) {
        Map<String, Integer> weights = new TreeMap<>(type.weights());
        weights.values().removeIf(weight -> weight == 1);
        return new Scoring(
                type.settings().reactions().stream()
                        .map(IdRules::storedReaction)
                        .toList(),
                weights);
    }

    public int weight(String reaction) {
        return weights.getOrDefault(reaction, 1);
    }
}
