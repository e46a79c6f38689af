package dev.plaudit.internal.rules;

import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Tally;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** How many different reactions a resource may have. Listed ones always have room, and the others share the rest of 100. */
final class ReactionRoom {
    private static final int USUAL_LIMIT = 100;

    /** For a resource that was full before its type listed further reactions, of which there can be 32. */
    private static final int HARD_LIMIT = 132;

    private ReactionRoom() {}

    /** The most reactions that the resource may have for this one to be among them. */
    static int limit(String reaction, Set<String> held, TypeRules type) {
        if (type.lists(reaction)) {
            return HARD_LIMIT;
        }
        return USUAL_LIMIT
                - type.settings().reactions().size()
                + (int) held.stream().filter(type::lists).count();
    }

    /** As much of a choice as fits, when it replaces another. */
    static Map<String, Integer> fittingPart(
            Map<String, Integer> choice, Map<String, Integer> replaced, Tally tally, TypeRules type) {
        if (tally.reactions().size()
                        + choice.size()
                        + type.settings().reactions().size()
                <= USUAL_LIMIT) {
            return choice;
        }
        Set<String> held = new HashSet<>(tally.reactions().keySet());
        held.removeIf(reaction -> replaced.containsKey(reaction)
                && !choice.containsKey(reaction)
                && tally.reactions().getOrDefault(reaction, 0L) == 1);
        Map<String, Integer> fitting = new LinkedHashMap<>();
        choice.forEach((reaction, amount) -> {
            if (held.contains(reaction) || held.size() < limit(reaction, held, type)) {
                held.add(reaction);
                fitting.put(reaction, amount);
            }
        });
        return fitting;
    }
}
