package dev.plaudit.chaos.history;

import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An answer, to a read or a write.
 *
 * @param chosen the user's reactions and their amounts; empty for no like
 */
public record ShownState(
        boolean changed, boolean superseded, long version, long count, long score, Map<String, Integer> chosen) {
    /** Millions of answers share a few hundred choices. */
    private static final Map<Map<String, Integer>, Map<String, Integer>> CHOICES = new ConcurrentHashMap<>();

    public static ShownState of(JsonObject summary) {
        return new ShownState(
                summary.getBoolean("changed", false),
                summary.getBoolean("superseded", false),
                summary.getLong("version"),
                summary.getLong("count"),
                summary.getLong("score"),
                summary.getBoolean("liked") ? chosenIn(summary) : Map.of());
    }

    /** Of a summary, a liker or a change. */
    public static Map<String, Integer> chosenIn(JsonObject like) {
        Map<String, Integer> chosen = new HashMap<>();
        like.getJsonObject("chosen", JsonObject.of(like.getString("reaction"), 1))
                .forEach(each -> chosen.put(each.getKey(), ((Number) each.getValue()).intValue()));
        return CHOICES.computeIfAbsent(chosen, Map::copyOf);
    }
}
