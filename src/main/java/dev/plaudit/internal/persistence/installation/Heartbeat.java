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
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.runtime.status.StoreException;
import io.vertx.core.Future;
import java.time.Duration;

/**
 * A running node's part in the {@link InstallationCheck}: it copies the challenge from its MySQL to Redis. This also claims the keys again after Redis has been emptied, and compares the nodes' types.
 */
public final class Heartbeat {
    public static final Duration PERIOD = Duration.ofMillis(500);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(1);

    private final InstallationKey key;
    private final Database database;
    private final TypesComparison types;
    private boolean stopped;

    public Heartbeat(RedisStore redis, Database database, Settings settings, NodeState node) {
        this.types = new TypesComparison(settings.types(), node);
        this.key = new InstallationKey(redis, settings);
        this.database = database;
    }

    /** Answers whether a running node lacks one of this node's types. It refuses writes to that after its own next beat. */
    public Future<Boolean> beat() {
        return database.read(InstallationRows::challengeOnPrimary)
                .compose(challenge -> challenge.isEmpty() || stopped
                        ? succeededFuture(false)
                        : key.beat(challenge.get(), types.encoded())
                                .compose(beat -> beat.database().equals(key.database())
                                        ? succeededFuture(types.compare(beat.types()))
                                        : failedFuture(new StoreException(
                                                FailureKind.REFUSING,
                                                "the keys under redis.prefix have been claimed by another database, "
                                                        + beat.database() + ": stop the nodes of one of the two"))));
    }

    /** Never fails: a heartbeat that is not withdrawn lapses by itself. */
    public Future<?> stop() {
        stopped = true;
        return Futures.within(STOP_TIMEOUT, key.stop().otherwiseEmpty(), succeededFuture());
    }
}
