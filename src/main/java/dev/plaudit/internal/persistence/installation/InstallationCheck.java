package dev.plaudit.internal.persistence.installation;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.InstallationRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.installation.InstallationKey;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.Outage;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.mysqlclient.MySQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Refuses to start on Redis keys that belong to another database, such as the one that this is a copy of. The keys must
 * name this database, MySQL must hold all that they say was flushed, and any running node must see a value that is
 * stored in this MySQL now. It runs before the migrations, and writes nothing to Redis.
 */
public final class InstallationCheck {
    private static final Logger LOG = LoggerFactory.getLogger(InstallationCheck.class);
    private static final long POLL_MILLIS = 100;
    /** A beat may have read MySQL before the challenge was stored, so it takes several, and some time, to refuse. */
    private static final int WRONG_BEATS = 4;

    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(2);
    /** A running format-1 node keeps its markers' idle time, which Redis gives in whole seconds, below this, also through a pause. */
    private static final long FORMAT_1_IDLE_SECONDS = 4;

    private static final Duration FORMAT_1_IDLE_TIMEOUT = Duration.ofSeconds(6);

    /** Runs a step on the server of that setting, and again while the server cannot be reached. */
    public interface Retry {
        <T> Future<T> run(String setting, Supplier<Future<T>> step);
    }

    private final Vertx vertx;
    private final Settings settings;
    private final InstallationKey key;
    private final Journal journal;
    private final Database database;
    private final Retry retry;

    public InstallationCheck(Vertx vertx, Settings settings, RedisStore redis, Database database, Retry retry) {
        this.vertx = vertx;
        this.settings = settings;
        this.key = new InstallationKey(redis, settings);
        this.journal = new Journal(redis);
        this.database = database;
        this.retry = retry;
    }

    public Future<Void> run() {
        return inMySql(session -> session.command("DO 1"))
                .compose(reachable -> inRedis(key::read))
                .compose(claim -> claim.database().isEmpty() ? checkFormat1Nodes() : checkName(claim.database()))
                .compose(named -> checkFlushed())
                .compose(complete -> inRedis(key::read))
                .compose(claim -> claim.heartbeat().isEmpty() ? succeededFuture() : challenge());
    }

    /** The part of {@link #run} that writes nothing to MySQL either, and so cannot tell a fresh copy from the original. */
    public Future<Void> runReadOnly() {
        return inRedis(key::read)
                .compose(claim -> claim.database().isEmpty() ? succeededFuture() : checkName(claim.database()))
                .compose(named -> checkFlushed());
    }

    /** Once the tables are ready. If Redis takes no writes now, which is reported, the heartbeat claims it later. */
    public Future<Void> claim() {
        return key.claim().otherwise(key.database()).compose(this::checkName);
    }

    private Future<Void> checkName(String owner) {
        return require(owner.equals(key.database()), "they belong to " + owner + ", not to " + key.database());
    }

    /** Redis is read first, since a running node marks a change as applied only after MySQL has it. */
    private Future<Void> checkFlushed() {
        return inRedis(this::appliedMarks)
                .compose(applied -> inMySql(InstallationRows::versions)
                        .compose(stored -> require(
                                applied.entrySet().stream()
                                        .allMatch(mark -> mark.getValue() <= stored.getOrDefault(mark.getKey(), 0L)),
                                "this one lacks changes that have been flushed from them")));
    }

    /** Leaves out the partitions of a cluster's shard that is away. */
    private Future<Map<Integer, Long>> appliedMarks() {
        return journal.survey(settings.allPartitions()).compose(survey -> {
            List<Marker> markers = survey.markers();
            if (markers.isEmpty()) {
                return failedFuture(survey.failure());
            }
            boolean opened = markers.stream().anyMatch(marker -> marker.applied() > 0);
            return Futures.each(
                            markers,
                            marker -> (opened
                                            ? succeededFuture(marker.applied())
                                            : key.oldAppliedMark(marker.partition()))
                                    .map(applied -> Map.entry(marker.partition(), applied)))
                    .map(Maps::of);
        });
    }

    private Future<Void> challenge() {
        String value = UUID.randomUUID().toString();
        return inMySql(session -> unlessRefused(
                        InstallationRows.setChallenge(session, value).map(true), false))
                .compose(stored -> stored ? awaitAnswer(value) : succeededFuture());
    }

    private Future<Void> awaitAnswer(String value) {
        Deadline deadline = Deadline.after(ANSWER_TIMEOUT);
        Set<String> beats = new HashSet<>();
        return Futures.repeat(() -> vertx.timer(POLL_MILLIS)
                .compose(paused -> inRedis(key::read))
                .compose(claim -> inMySql(InstallationRows::challenge).compose(latest -> {
                    // A node that started just after this one has replaced the value.
                    boolean answered =
                            claim.challenge().equals(value) || claim.challenge().equals(latest);
                    if (answered || claim.heartbeat().isEmpty()) {
                        return succeededFuture(false);
                    }
                    beats.add(claim.heartbeat());
                    return require(
                                    beats.size() <= WRONG_BEATS || !deadline.hasPassed(),
                                    "the nodes that are using them do not see what is written to this one")
                            .map(true);
                })));
    }

    /**
     * Format-1 nodes claim nothing and answer no challenge. But if any are running, they keep reading their markers in
     * Redis, and must then be reading these checkpoints too.
     */
    private Future<Void> checkFormat1Nodes() {
        return poll(
                        FORMAT_1_IDLE_TIMEOUT,
                        () -> inRedis(key::format1IdleSeconds).map(idle -> idle < 0 || idle >= FORMAT_1_IDLE_SECONDS))
                .compose(noneRuns -> noneRuns
                        ? succeededFuture(true)
                        : inMySql(session -> unlessRefused(hasFormat1Reader(session), true)))
                .compose(accepted -> inRedis(key::read)
                        .compose(claim -> claim.database().isEmpty()
                                ? require(
                                        accepted,
                                        "nodes of an earlier release are using them, and not with these tables and this"
                                                + " MySQL user (if they are this installation's, stop them first)")
                                : checkName(claim.database())));
    }

    private Future<Boolean> hasFormat1Reader(SqlSession session) {
        return InstallationRows.lockFormat1Checkpoints(session)
                .compose(locked -> poll(ANSWER_TIMEOUT, () -> InstallationRows.hasFormat1Reader(session)))
                .eventually(() -> InstallationRows.unlockTables(session));
    }

    /** Whether the condition comes to hold in time. */
    private Future<Boolean> poll(Duration timeout, Supplier<Future<Boolean>> condition) {
        return poll(Deadline.after(timeout), condition);
    }

    private Future<Boolean> poll(Deadline deadline, Supplier<Future<Boolean>> condition) {
        return condition
                .get()
                .compose(holds -> holds || deadline.hasPassed()
                        ? succeededFuture(holds)
                        : vertx.timer(POLL_MILLIS).compose(paused -> poll(deadline, condition)));
    }

    /** A node must start on a read-only server too, and for a user who may not lock tables. */
    private static Future<Boolean> unlessRefused(Future<Boolean> step, boolean otherwise) {
        return step.recover(failure -> {
            if (!(failure instanceof MySQLException)) {
                return failedFuture(failure);
            }
            LOG.warn("Cannot check that the running nodes use this same database: {}", Outage.describe(failure));
            return succeededFuture(otherwise);
        });
    }

    private Future<Void> require(boolean holds, String otherwise) {
        return holds
                ? succeededFuture()
                : failedFuture(new SettingsException(
                        "the keys under redis.prefix " + settings.redis().prefix()
                                + " are those of another database than the one in mysql.url: " + otherwise
                                + ". Give a copy a redis.prefix of its own. For the real database, see \"Moving MySQL\" and"
                                + " \"Restoring MySQL\" in docs/operations.md."));
    }

    private <T> Future<T> inRedis(Supplier<Future<T>> step) {
        return retry.run("redis.url", step);
    }

    private <T> Future<T> inMySql(Function<SqlSession, Future<T>> step) {
        return retry.run("mysql.url", () -> database.probe(step));
    }
}
