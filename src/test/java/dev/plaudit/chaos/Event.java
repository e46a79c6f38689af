package dev.plaudit.chaos;

import io.vertx.core.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * A like, an unlike or a new reaction in the log.
 *
 * @param reaction the user's afterwards; null for none
 */
record Event(
        String op, String resource, String user, @Nullable String reaction, long count, long version) {

    static Event of(JsonObject change) {
        String op = change.getString("op").intern();
        return new Event(
                op,
                change.getString("id").intern(),
                change.getString("user").intern(),
                op.equals("unlike") ? null : change.getString("reaction").intern(),
                change.getLong("count"),
                change.getLong("version"));
    }

    /** The only request that can have caused it. */
    Operation.Intent intent() {
        return new Operation.Intent(
                reaction == null ? Operation.Kind.UNLIKE : Operation.Kind.LIKE, resource, user, reaction);
    }
}
