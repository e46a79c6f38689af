package dev.plaudit.internal.value;

import dev.plaudit.model.Liker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The reactions of which end users see how many chose them, never who.
 *
 * @param stored in the spelling that they are stored under
 */
public record PrivateReactions(Set<String> stored) {
    public static final PrivateReactions NONE = new PrivateReactions(Set.of());

    public static PrivateReactions of(List<String> reactions) {
        return new PrivateReactions(
                reactions.stream().map(IdRules::storedReaction).collect(Collectors.toUnmodifiableSet()));
    }

    public boolean isEmpty() {
        return stored.isEmpty();
    }

    /** In any spelling. */
    public boolean contains(String reaction) {
        return stored.contains(IdRules.storedReaction(reaction));
    }

    /** Whether the like holds a reaction that is not private. */
    public boolean isPublic(Liker like) {
        return leavesAny(Choices.of(like.reaction(), like.chosen()));
    }

    public boolean leavesAny(Map<String, Integer> choice) {
        return !choice.keySet().stream().allMatch(this::contains);
    }

    /** The like's other reactions with their amounts, earliest first. */
    public Map<String, Integer> publicPart(Liker like) {
        Map<String, Integer> rest = new LinkedHashMap<>(Choices.of(like.reaction(), like.chosen()));
        rest.keySet().removeIf(this::contains);
        return rest;
    }
}
