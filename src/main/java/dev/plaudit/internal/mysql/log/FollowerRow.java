package dev.plaudit.internal.mysql.log;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The row of {@code state} in which a follower of the log, such as a mirror or a webhook, keeps its place as JSON. Every node runs
 * every follower, and the row's lock decides whose turn it is.
 */
public record FollowerRow<P>(String name, Class<P> placeType) {
    /** Leaves out the followers that have no row yet. */
    public static <P> Future<Map<FollowerRow<P>, P>> readAll(SqlSession session, List<FollowerRow<P>> rows) {
        return StateRows.getAll(session, rows.stream().map(FollowerRow::name).toList())
                .map(found -> rows.stream()
                        .filter(row -> found.containsKey(row.name))
                        .collect(Collectors.toMap(row -> row, row -> row.decode(requireNonNull(found.get(row.name))))));
    }

    public Future<Optional<P>> read(SqlSession session) {
        return StateRows.get(session, name).map(found -> found.map(this::decode));
    }

    /** Holds the row until the transaction ends, and makes it if it is missing. */
    public Future<P> lock(SqlSession session, P initial) {
        return StateRows.lock(session, name, Json.encode(initial)).map(this::decode);
    }

    /** For a row that is locked. It writes nothing if the place is as it was. */
    public Future<Void> save(SqlSession session, P before, P after) {
        return Objects.equals(before, after) ? succeededFuture() : StateRows.set(session, name, Json.encode(after));
    }

    private P decode(String json) {
        return Json.decodeValue(json, placeType);
    }
}
