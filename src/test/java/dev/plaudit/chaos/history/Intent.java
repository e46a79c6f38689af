package dev.plaudit.chaos.history;

import static java.util.Objects.requireNonNull;

import dev.plaudit.model.Resource;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one operation asks for.
 *
 * @param reaction null where the verb takes none
 * @param amount for {@code ADD_REACTION}
 * @param at when the user acted, in microseconds; 0 for a write without it
 */
public record Intent(
        Verb verb, Resource resource, String user, @Nullable String reaction, int amount, long at) {
    public enum Verb {
        LIKE,
        UNLIKE,
        ADD_REACTION,
        REMOVE_REACTION,
        READ
    }

    public static Intent read(Resource resource, String viewer) {
        return new Intent(Verb.READ, resource, viewer, null, 0, 0);
    }

    /** The user's reactions and their amounts, if it is carried out on these. */
    public Map<String, Integer> applyTo(Map<String, Integer> before) {
        Map<String, Integer> after = new HashMap<>(before);
        switch (verb) {
            case LIKE -> after = Map.of(requireNonNull(reaction), before.getOrDefault(reaction, 1));
            case UNLIKE -> after.clear();
            case ADD_REACTION -> after.put(requireNonNull(reaction), amount);
            case REMOVE_REACTION -> after.remove(reaction);
            case READ -> {}
        }
        return after;
    }
}
