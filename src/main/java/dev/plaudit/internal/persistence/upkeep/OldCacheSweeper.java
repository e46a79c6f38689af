package dev.plaudit.internal.persistence.upkeep;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** After an upgrade, deletes the cache of the earlier format. Some of its keys would never expire, and they hold users' ids. */
public final class OldCacheSweeper {
    /** In {@code state} until the keys are gone. */
    private static final String PENDING = "upgrade.oldCache";

    private static final String START = "0";
    private static final int KEYS_PER_SCAN = 1000;

    private final RedisStore redis;
    private final Database database;

    public OldCacheSweeper(RedisStore redis, Database database) {
        this.redis = redis;
        this.database = database;
    }

    public static Future<?> request(SqlSession session) {
        return StateRows.settle(session, PENDING, "yes");
    }

    public Future<Void> sweepIfRequested(List<Integer> partitions) {
        return database.read(session -> StateRows.get(session, PENDING))
                .compose(pending -> pending.isEmpty()
                        ? Future.succeededFuture()
                        : Futures.sequentially(partitions, this::sweep)
                                .compose(swept -> database.write(session -> StateRows.delete(session, PENDING))));
    }

    private Future<?> sweep(int partition) {
        AtomicReference<String> cursor = new AtomicReference<>(START);
        String pattern = redis.keys().named(partition, "[eof]:*");
        return Futures.repeat(() -> redis.send(
                        partition, Command.SCAN, requireNonNull(cursor.get()), "MATCH", pattern, "COUNT", KEYS_PER_SCAN)
                .map(Optional::orElseThrow)
                .compose(page -> {
                    cursor.set(page.get(0).toString());
                    Object[] keys = page.get(1).stream().map(Response::toBuffer).toArray();
                    return keys.length == 0 ? Future.succeededFuture() : redis.send(partition, Command.UNLINK, keys);
                })
                .map(deleted -> !START.equals(cursor.get())));
    }
}
