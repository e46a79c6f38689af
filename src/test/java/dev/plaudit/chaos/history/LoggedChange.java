package dev.plaudit.chaos.history;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.model.Resource;
import io.vertx.core.json.JsonObject;
import java.util.Map;

/**
 * A like, an unlike or a change of reaction in the service's log.
 *
 * @param chosen the user's reactions afterwards
 */
public record LoggedChange(
        String op,
        Resource resource,
        String user,
        Map<String, Integer> chosen,
        long count,
        long version,
        boolean byAdmin) {

    public static LoggedChange of(JsonObject change) {
        String op = change.getString("op").intern();
        return new LoggedChange(
                op,
                new Resource(
                        change.getString("type").intern(),
                        change.getString("id").intern()),
                requireNonNullElse(change.getString("user"), Population.LEAVER).intern(),
                op.equals("unlike") ? Map.of() : ShownState.chosenIn(change),
                change.getLong("count"),
                change.getLong("version"),
                change.getString("source").equals("admin"));
    }

    public boolean isResultOf(Intent intent, Map<String, Integer> before) {
        return intent.user().equals(user) && intent.applyTo(before).equals(chosen);
    }
}
