package dev.plaudit.internal.persistence;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.config.Secret;
import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.TableEngines;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.MySqlFacts;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.migration.Migrations;
import dev.plaudit.internal.persistence.flush.JournalUpgrade;
import dev.plaudit.internal.persistence.installation.InstallationCheck;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.status.ConnectionAdvice;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.runtime.status.Outage;
import dev.plaudit.internal.runtime.status.StoreException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Makes the stores ready, and refuses those that do not belong together. */
public final class Startup {
    /** Servers that start with the service may be a little behind it. */
    private static final Duration TIMEOUT = Duration.ofSeconds(15);

    private static final long RETRY_MILLIS = 500;

    private final Vertx vertx;
    private final Settings settings;
    private final NodeState node;

    public Startup(Vertx vertx, Settings settings, NodeState node) {
        this.vertx = vertx;
        this.settings = settings;
        this.node = node;
    }

    /** Answers with the key for guests' tokens, which lives in MySQL so that all nodes have it and it outlasts theirs. */
    public Future<Secret> run() {
        RedisStore redis = new RedisStore(vertx, settings, node);
        Database database = new Database(vertx, settings.mysql(), node, "startup", 1);
        InstallationCheck installation = new InstallationCheck(vertx, settings, redis, database, this::retrying);
        return retrying("mysql.url", () -> MySqlFacts.read(database).map(MySqlFacts::requireUsable))
                .compose(facts -> installation.run().map(facts))
                .compose(facts -> retrying("mysql.url", () -> migrate(facts, database)))
                .compose(migrated -> retrying("mysql.url", () -> database.write(this::prepare)))
                .compose(guestKey -> installation.claim().map(guestKey))
                .compose(guestKey -> retrying("redis.url or mysql.url", new JournalUpgrade(redis, database, node)::run)
                        .map(guestKey))
                .eventually(() -> {
                    redis.close();
                    return database.close();
                });
    }

    /** The engines are checked afterwards too, since a server may put its own in place of the one that a migration names. */
    private Future<Void> migrate(MySqlFacts facts, Database database) {
        return database.probe(TableEngines::requireInnoDb)
                .compose(checked -> vertx.executeBlocking(() -> {
                    Migrations.run(settings.mysql(), facts.isGalera());
                    return true;
                }))
                .compose(migrated -> database.probe(TableEngines::requireInnoDb));
    }

    private Future<Secret> prepare(SqlSession session) {
        String partitions = Integer.toString(settings.partitions());
        return StateRows.settle(session, StateRows.PARTITIONS, partitions)
                .expecting(fixed -> require(
                        fixed.equals(partitions),
                        "partitions was fixed at " + fixed + " when this database was first used"))
                .compose(agreed -> CheckpointRows.createMissing(session, settings.allPartitions()))
                .compose(created ->
                        StateRows.settle(session, StateRows.SECRET, UUID.randomUUID() + "" + UUID.randomUUID()))
                .map(Secret::new);
    }

    private static boolean require(boolean holds, String otherwise) {
        if (!holds) {
            throw new SettingsException(otherwise);
        }
        return true;
    }

    /** Only a server that cannot be reached yet is tried again. */
    private <T> Future<T> retrying(String setting, Supplier<Future<T>> step) {
        return retrying(setting, step, Deadline.after(TIMEOUT));
    }

    private <T> Future<T> retrying(String setting, Supplier<Future<T>> step, Deadline deadline) {
        return step.get().recover(failure -> {
            List<Throwable> causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                    .toList();
            Throwable root = causes.get(causes.size() - 1);
            if (root instanceof SettingsException) {
                return failedFuture(root);
            }
            boolean temporary = (root instanceof IOException && !(root instanceof SSLException))
                    || (root instanceof StoreException && FailureKind.of(root) == FailureKind.AWAY)
                    || Outage.describe(root).matches("(?s)(LOADING|CLUSTERDOWN).*");
            return temporary && !deadline.hasPassed()
                    ? vertx.timer(RETRY_MILLIS).compose(later -> retrying(setting, step, deadline))
                    : failedFuture(new SettingsException(
                            "cannot use the server in " + setting + ": " + ConnectionAdvice.explain(failure)));
        });
    }
}
