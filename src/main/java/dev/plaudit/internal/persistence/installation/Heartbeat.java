package dev.plaudit.internal.persistence.installation;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.InstallationRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.installation.InstallationKey;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.StoreException;
import io.vertx.core.Future;
import java.time.Duration;

/**
 * A running node's part in the {@link InstallationCheck}: it copies the challenge from its MySQL to Redis. This also
 * claims the keys again after Redis has been emptied.
 */
public final class Heartbeat {
    public static final Duration PERIOD = Duration.ofMillis(500);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(1);

    private final InstallationKey key;
    private final Database database;
    private boolean stopped;

    public Heartbeat(RedisStore redis, Database database, Settings settings) {
        this.key = new InstallationKey(redis, settings);
        this.database = database;
    }

    public Future<Boolean> beat() {
        return database.read(InstallationRows::challengeOnPrimary)
                .compose(challenge ->
                        challenge.isEmpty() || stopped ? succeededFuture(key.database()) : key.beat(challenge.get()))
                .compose(owner -> owner.equals(key.database())
                        ? succeededFuture(false)
                        : failedFuture(new StoreException(
                                FailureKind.REFUSING,
                                "the keys under redis.prefix have been claimed by another database, " + owner
                                        + ": stop the nodes of one of the two")));
    }

    /** Never fails: a heartbeat that is not withdrawn lapses by itself. */
    public Future<?> stop() {
        stopped = true;
        return Futures.within(STOP_TIMEOUT, key.stop().otherwiseEmpty(), succeededFuture());
    }
}
