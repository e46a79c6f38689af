package dev.plaudit.internal.mysql.connection;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.runtime.telemetry.PoolUsage;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.mysqlclient.MySQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs work on pooled connections. Whatever fails is reported, and comes out as a {@link Problem} with the server's words
 * as its cause. Confined to one context.
 */
public final class Database {
    private static final Duration TIMEOUT = Duration.ofMillis(3500);
    private static final Duration STATEMENT_LIMIT = Duration.ofSeconds(25);
    /** The server hangs up on a writer that has frozen, which frees its locks for another node. */
    static final int WRITER_TIMEOUT_SECONDS = 5;

    private static final String WRITER_LIMITS =
            "SET SESSION wait_timeout = %1$d, net_read_timeout = %1$d, net_write_timeout = %1$d, innodb_lock_wait_timeout = 10; "
                    .formatted(WRITER_TIMEOUT_SECONDS);

    private static final String BEGIN_WRITE =
            WRITER_LIMITS + "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; START TRANSACTION";

    private static final String BEGIN_WRITE_ON_SNAPSHOT =
            WRITER_LIMITS + "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; START TRANSACTION";

    /** A snapshot whose node is gone would hold up ALTER TABLE, and all that queues behind it, for as long as the connection lives. */
    private static final String BEGIN_SNAPSHOT =
            "SET SESSION wait_timeout = 10; SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; START TRANSACTION WITH CONSISTENT SNAPSHOT";

    /**
     * The transaction has lost to another. 1213 is a deadlock, and Galera's answer when another node has committed first. 1020 is
     * MariaDB's, under {@code innodb_snapshot_isolation}, for locking a row that has changed since the snapshot.
     */
    private static final Set<Integer> CONFLICT_ERRORS = Set.of(1213, 1020);

    private static final int MAX_ATTEMPTS = 10;
    private static final int RETRY_STEP_MILLIS = 10;

    private final Vertx vertx;
    private final NodeState node;
    private final int connections;
    private final PoolUsage usage;
    private final Supplier<Connections> newPool;
    private final StatementWatchdog watchdog;
    private Connections pool;

    /** @param name a fixed word, since it labels the pool's metrics */
    public Database(Vertx vertx, MySqlSettings settings, NodeState node, String name, int connections) {
        this(vertx, settings, node, name, connections, STATEMENT_LIMIT);
    }

    Database(
            Vertx vertx,
            MySqlSettings settings,
            NodeState node,
            String name,
            int connections,
            Duration statementLimit) {
        this.connections = connections;
        this.usage = node.metrics().pool(name);
        usage.max().addAndGet(connections);
        this.vertx = vertx;
        this.node = node;
        this.newPool = () -> new Connections(vertx, settings, connections, usage);
        this.watchdog = new StatementWatchdog(vertx, settings, node.failures(), statementLimit);
        this.pool = newPool.get();
    }

    /** Refused at once while MySQL is known to be down or behind Redis, so that callers do not queue for it. */
    public <T> Future<T> read(Function<SqlSession, Future<T>> work) {
        return usable().compose(yes -> probe(work));
    }

    /** Every statement sees the same moment. */
    public <T> Future<T> snapshot(Function<SqlSession, Future<T>> work) {
        return usable().compose(yes -> transaction(BEGIN_SNAPSHOT, work));
    }

    /** A read that is tried whatever is known. */
    public <T> Future<T> probe(Function<SqlSession, Future<T>> work) {
        return borrow(work);
    }

    /** The work runs again if it loses a conflict, so it must keep nothing from one run to the next. */
    public <T> Future<T> write(Function<SqlSession, Future<T>> work) {
        return transaction(BEGIN_WRITE, work);
    }

    /** Its reads see the moment of the first one that takes no lock, and its own writes. So take the locks first. */
    public <T> Future<T> writeOnSnapshot(Function<SqlSession, Future<T>> work) {
        return transaction(BEGIN_WRITE_ON_SNAPSHOT, work);
    }

    /** Gives up on work that should take a moment, long before the connection does. */
    public static <T> Future<T> promptly(Future<T> work) {
        return Futures.within(TIMEOUT, work, failedFuture(Problem.unavailable("MySQL did not answer in time")));
    }

    /** Fails only if the server cannot be used at all. It reads no table, so that a lock is not taken for an outage. */
    public Future<Void> ping() {
        Future<Void> answered = borrow(session -> session.command("DO 1"))
                .recover(failure -> FailureKind.of(failure) == FailureKind.BUSY
                                && !node.stores().mysqlOutage().isOngoing()
                        ? succeededFuture()
                        : failedFuture(failure));
        return Futures.within(
                TIMEOUT,
                answered,
                failedFuture(new StoreException(FailureKind.AWAY, "no answer for " + TIMEOUT.toMillis() + " ms")));
    }

    public Future<Void> usable() {
        if (node.stores().agreement().isOngoing()) {
            return failedFuture(behind());
        }
        return node.stores().mysqlOutage().isOngoing() ? failedFuture(unavailable()) : succeededFuture();
    }

    public static Problem behind() {
        return Problem.unavailable(
                "MySQL does not hold what Redis has written to it",
                new StoreException(FailureKind.AWAY, "MySQL is behind Redis"));
    }

    public Future<Void> close() {
        usage.max().addAndGet(-connections);
        return pool.close();
    }

    private <T> Future<T> transaction(String begin, Function<SqlSession, Future<T>> work) {
        return borrow(session -> attempt(session, begin, work, 1));
    }

    private <T> Future<T> attempt(SqlSession session, String begin, Function<SqlSession, Future<T>> work, int number) {
        return session.command(begin)
                .compose(begun -> work.apply(session))
                .compose(result -> session.command("COMMIT").map(result))
                .recover(failure -> session.command("ROLLBACK").transform(undone -> {
                    if (!isConflict(failure) || number == MAX_ATTEMPTS) {
                        return failedFuture(failure);
                    }
                    node.metrics().conflicted();
                    return Futures.pause(vertx, ThreadLocalRandom.current().nextInt(number * RETRY_STEP_MILLIS))
                            .compose(paused -> attempt(session, begin, work, number + 1));
                }));
    }

    private static boolean isConflict(Throwable failure) {
        return failure instanceof MySQLException error && CONFLICT_ERRORS.contains(error.getErrorCode());
    }

    private <T> Future<T> borrow(Function<SqlSession, Future<T>> work) {
        if (pool.isRetired()) {
            pool = newPool.get();
        }
        Connections lender = pool;
        return lender.borrow()
                .compose(session -> runWatched(lender, session, work))
                .recover(failure -> failedFuture(
                        failure instanceof Problem ? failure : node.stores().mysqlFailed(failure)));
    }

    private <T> Future<T> runWatched(Connections lender, SqlSession session, Function<SqlSession, Future<T>> work) {
        Promise<T> outcome = Promise.promise();
        watchdog.watch(session, reason -> {
            session.abandon(reason);
            outcome.tryFail(reason);
        });
        Futures.attempt(() -> work.apply(session)).onComplete(outcome::tryComplete, outcome::tryFail);
        return outcome.future().andThen(ended -> {
            watchdog.forget(session);
            lender.giveBack(session, !session.isAbandoned());
        });
    }

    private static Problem unavailable() {
        return Problem.unavailable(
                "MySQL is unavailable", new StoreException(FailureKind.AWAY, "MySQL is known to be down"));
    }
}
