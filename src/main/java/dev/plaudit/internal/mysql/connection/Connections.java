package dev.plaudit.internal.mysql.connection;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.runtime.telemetry.PoolUsage;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxException;
import io.vertx.core.net.NetClientOptions;
import io.vertx.mysqlclient.MySQLBuilder;
import io.vertx.mysqlclient.MySQLException;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** One pool of connections. When some have gone silent it is retired, and a new one takes its place. */
final class Connections {
    private static final int MAX_WAITING = 2000;
    private static final int WAIT_SECONDS = 4;
    /** Hangs up on a server that does not even answer the {@link StatementWatchdog}. */
    private static final int READ_TIMEOUT_SECONDS = 30;
    /** The server's errors for too many connections. */
    private static final Set<Integer> TOO_MANY_CONNECTIONS = Set.of(1040, 1203, 1226);

    private static final Duration RETRY_TIMEOUT = Duration.ofSeconds(2);
    private static final long RETRY_MILLIS = 20;

    /** @param tag the comment that starts each statement of one physical connection */
    record ConnectionSetup(String tag, boolean isGalera) {}

    private final Vertx vertx;
    private final String tablePrefix;
    private final int size;
    private final Pool pool;
    private final PoolUsage usage;
    private final Map<Object, AsyncResult<ConnectionSetup>> setups = new WeakHashMap<>();

    private int borrowed;
    private int waiting;
    private boolean retired;

    Connections(Vertx vertx, MySqlSettings settings, int size, PoolUsage usage) {
        this.usage = usage;
        this.vertx = vertx;
        this.tablePrefix = settings.tablePrefix();
        this.size = size;
        // Idle connections go before the server's wait_timeout. Old ones go too, so that a failover by DNS is followed.
        PoolOptions limits = new PoolOptions()
                .setMaxSize(size)
                .setMaxWaitQueueSize(MAX_WAITING)
                .setConnectionTimeout(WAIT_SECONDS)
                .setIdleTimeout(4)
                .setMaxLifetime(60)
                .setPoolCleanerPeriod(500);
        this.pool = MySQLBuilder.pool()
                .with(limits)
                .with(new NetClientOptions().setConnectTimeout(3000).setReadIdleTimeout(READ_TIMEOUT_SECONDS))
                .connectingTo(DriverOptions.forPool(settings))
                .withConnectHandler(fresh -> setUp(fresh)
                        .onComplete(outcome -> setups.put(physical(fresh), outcome))
                        .eventually(fresh::close))
                .using(vertx)
                .build();
    }

    /** The session must be given back. */
    Future<SqlSession> borrow() {
        waiting++;
        usage.waiting().incrementAndGet();
        return connection(Deadline.after(RETRY_TIMEOUT)).compose(this::session).transform(outcome -> {
            waiting--;
            usage.waiting().decrementAndGet();
            if (outcome.failed()) {
                Throwable failure = explain(outcome.cause());
                closeIfUnused();
                return failedFuture(failure);
            }
            borrowed++;
            usage.inUse().incrementAndGet();
            return succeededFuture(outcome.result());
        });
    }

    /** @param reusable false if a statement may still be under way on its connection */
    void giveBack(SqlSession session, boolean reusable) {
        borrowed--;
        usage.inUse().decrementAndGet();
        if (reusable) {
            session.release();
        } else {
            retired = true;
        }
        closeIfUnused();
    }

    boolean isRetired() {
        return retired;
    }

    Future<Void> close() {
        return pool.close();
    }

    private void closeIfUnused() {
        if (retired && borrowed == 0 && waiting == 0) {
            close();
        }
    }

    /** The pool has one error for all connections being in use and for a new one that is never greeted. */
    private Throwable explain(Throwable failure) {
        if (!(failure instanceof VertxException && "Timeout".equals(failure.getMessage()))) {
            return failure;
        }
        if (borrowed == 0) {
            retired = true;
            return new StoreException(FailureKind.AWAY, "no connection opened in " + WAIT_SECONDS + " s");
        }
        retired |= borrowed < size;
        return new StoreException(FailureKind.BUSY, "no connection came free in " + WAIT_SECONDS + " s");
    }

    /**
     * A server may have autocommit off, and a read would then leave its snapshot open for the next borrower. A Galera node
     * may lag behind another's commit, so it is told to catch up before each read and each transaction.
     */
    private static Future<ConnectionSetup> setUp(SqlConnection fresh) {
        String tag = "/* plaudit %016x */".formatted(ThreadLocalRandom.current().nextLong());
        return fresh.query(Galera.DETECT + "; SET autocommit = 1")
                .execute()
                .compose(rows -> rows.stream().anyMatch(row -> Galera.isOn(row.getString(1)))
                        ? fresh.query("SET SESSION " + Galera.CAUSAL_READS)
                                .execute()
                                .map(new ConnectionSetup(tag, true))
                        : succeededFuture(new ConnectionSetup(tag, false)));
    }

    /** The pool hands out a connection whose set-up has failed all the same. */
    private Future<SqlSession> session(SqlConnection connection) {
        AsyncResult<ConnectionSetup> setup = requireNonNull(setups.get(physical(connection)));
        if (setup.failed()) {
            retired = true;
            connection.close();
            return failedFuture(setup.cause());
        }
        return succeededFuture(new SqlSession(connection, tablePrefix, setup.result()));
    }

    /** The pool wraps a connection anew for each borrower. Its metadata is one object for as long as the connection lives. */
    private static Object physical(SqlConnection connection) {
        return connection.databaseMetadata();
    }

    /** A server that will take no more connections is waited for, since one of this pool's may come free. */
    private Future<SqlConnection> connection(Deadline deadline) {
        return pool.getConnection()
                .recover(failure -> failure instanceof MySQLException refusal
                                && TOO_MANY_CONNECTIONS.contains(refusal.getErrorCode())
                                && !deadline.hasPassed()
                        ? vertx.timer(RETRY_MILLIS).compose(later -> connection(deadline))
                        : failedFuture(failure));
    }
}
