package dev.plaudit.internal.persistence;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.TableEngines;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;

/** Deletes all of a service's data, for an application's tests. No like or persistence verticle may be running. */
public final class StoreReset {
    private static final int KEYS_PER_COMMAND = 1000;

    private StoreReset() {}

    public static Future<Void> run(Vertx vertx, Settings settings, NodeState node) {
        node.metrics().allPoolsClosed();
        RedisStore redis = new RedisStore(vertx, settings, node);
        Database database = new Database(vertx, settings.mysql(), node, "startup", 1);
        return deleteKeys(redis, settings.redis().prefix())
                .compose(deleted -> database.write(StoreReset::deleteRows))
                .eventually(() -> {
                    redis.close();
                    return database.close();
                });
    }

    private static Future<Void> deleteKeys(RedisStore redis, String prefix) {
        return redis.send(0, Command.KEYS, prefix + ":{*}:*")
                .map(found -> found.stream()
                        .flatMap(Response::stream)
                        .map(Response::toBuffer)
                        .toList())
                .compose(keys -> Futures.sequentially(
                        Futures.chunks(keys, KEYS_PER_COMMAND), some -> redis.send(0, Command.UNLINK, some.toArray())));
    }

    /** With no epoch, a partition opens as a new one does, and not as one whose keys were lost. */
    private static Future<Void> deleteRows(SqlSession session) {
        return Futures.sequentially(
                TableEngines.TABLES,
                table -> session.run(
                        switch (table) {
                            case "partitions" -> Sql.of("UPDATE #partitions SET epoch = 0");
                            case "state" ->
                                Sql.of(
                                        "DELETE FROM #state WHERE name NOT IN (?, ?)",
                                        StateRows.PARTITIONS,
                                        StateRows.SECRET);
                            default -> Sql.of("DELETE FROM #" + table);
                        }));
    }
}
