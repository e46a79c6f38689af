package dev.plaudit.internal.mysql.connection;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.Server;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.FailureKind;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.NodeState;
import dev.plaudit.internal.runtime.StoreException;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.mysqlclient.MySQLBuilder;
import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.mysqlclient.MySQLException;
import io.vertx.mysqlclient.SslMode;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.util.Set;
import java.util.function.Function;

/** A pool of connections. Whatever fails in it comes out as a 503, with the server's words as its cause. */
public final class Database {

    private static final int MAX_WAITING = 2000;
    private static final Duration TIMEOUT = Duration.ofMillis(3500);

    /** The client has no query timeout. Hanging up on a silent server stands in for one. */
    private static final int SILENCE_SECONDS = 25;

    /** The server hangs up on a writer that has frozen, which frees its locks for another node. */
    private static final String BEGIN_WRITE =
            "SET SESSION wait_timeout = 5, net_read_timeout = 5, net_write_timeout = 5,"
                    + " innodb_lock_wait_timeout = 10; SET TRANSACTION ISOLATION LEVEL READ COMMITTED; START TRANSACTION";

    private static final String BEGIN_SNAPSHOT =
            "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; START TRANSACTION WITH CONSISTENT SNAPSHOT";

    /** The server's errors for too many connections. */
    private static final Set<Integer> CROWDED = Set.of(1040, 1203, 1226);

    private static final Duration CROWD_TIMEOUT = Duration.ofSeconds(2);
    private static final long CROWD_PAUSE_MILLIS = 20;

    private final Vertx vertx;
    private final Pool pool;
    private final String prefix;
    private final NodeState node;

    public Database(Vertx vertx, MySqlSettings settings, NodeState node, int connections) {
        this.vertx = vertx;
        this.prefix = settings.tablePrefix();
        this.node = node;
        // Idle connections go before the server's wait_timeout. Old ones go too, so that a failover by DNS is followed.
        PoolOptions limits = new PoolOptions()
                .setMaxSize(connections)
                .setMaxWaitQueueSize(MAX_WAITING)
                .setConnectionTimeout(4)
                .setIdleTimeout(4)
                .setMaxLifetime(60)
                .setPoolCleanerPeriod(500);
        this.pool = MySQLBuilder.pool()
                .with(limits)
                .with(new NetClientOptions().setConnectTimeout(3000).setReadIdleTimeout(SILENCE_SECONDS))
                .connectingTo(options(settings))
                // A server may have it off, and a read would then leave its snapshot open for the next borrower.
                .withConnectHandler(
                        fresh -> fresh.query("SET autocommit = 1").execute().eventually(fresh::close))
                .using(vertx)
                .build();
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
        return borrow(connection -> work.apply(new SqlSession(connection, prefix)));
    }

    public <T> Future<T> write(Function<SqlSession, Future<T>> work) {
        return transaction(BEGIN_WRITE, work);
    }

    /** Gives up on work that should take a moment, long before the connection does. */
    public static <T> Future<T> promptly(Future<T> work) {
        return Futures.within(TIMEOUT, work, failedFuture(Problem.unavailable("MySQL did not answer in time")));
    }

    public Future<Void> usable() {
        if (node.stores().agreement().isOngoing()) {
            return failedFuture(behind());
        }
        return node.stores().mysql().isOngoing() ? failedFuture(unavailable()) : succeededFuture();
    }

    public static Problem behind() {
        return Problem.unavailable("MySQL does not hold what Redis has written to it");
    }

    public Future<Void> close() {
        return pool.close();
    }

    private <T> Future<T> transaction(String begin, Function<SqlSession, Future<T>> work) {
        return borrow(connection -> connection
                .query(begin)
                .execute()
                .compose(begun -> work.apply(new SqlSession(connection, prefix)))
                .compose(
                        result -> connection.query("COMMIT").execute().map(result),
                        failure -> connection.query("ROLLBACK").execute().transform(undone -> failedFuture(failure))));
    }

    private <T> Future<T> borrow(Function<SqlConnection, Future<T>> work) {
        return connection(Deadline.after(CROWD_TIMEOUT))
                .compose(connection -> Futures.attempt(() -> work.apply(connection))
                        .eventually(() -> connection.close().otherwiseEmpty()))
                .recover(failure -> failedFuture(
                        failure instanceof Problem ? failure : node.stores().mysqlFailed(failure)));
    }

    /** A server that will take no more connections is waited for, since one of this pool's may come free. */
    private Future<SqlConnection> connection(Deadline deadline) {
        return pool.getConnection()
                .recover(failure -> failure instanceof MySQLException refusal
                                && CROWDED.contains(refusal.getErrorCode())
                                && !deadline.hasPassed()
                        ? vertx.timer(CROWD_PAUSE_MILLIS).compose(later -> connection(deadline))
                        : failedFuture(failure));
    }

    private static Problem unavailable() {
        return Problem.unavailable(
                "MySQL is unavailable", new StoreException(FailureKind.AWAY, "MySQL is known to be down"));
    }

    private static MySQLConnectOptions options(MySqlSettings settings) {
        Server server = settings.server();
        MySQLConnectOptions options = new MySQLConnectOptions()
                .setHost(server.host())
                .setPort(server.port())
                .setUser(server.user())
                .setPassword(server.password().reveal())
                .setDatabase(server.database())
                .setCharset("utf8mb4")
                .setSslMode(SslMode.valueOf(settings.sslMode().name()))
                .setCachePreparedStatements(true)
                .setPreparedStatementCacheMaxSize(128)
                .setPreparedStatementCacheSqlLimit(64 * 1024);
        ClientSSLOptions tls = new ClientSSLOptions()
                .setTrustAll(settings.sslMode() == MySqlSettings.SslMode.REQUIRED)
                .setHostnameVerificationAlgorithm(
                        settings.sslMode() == MySqlSettings.SslMode.VERIFY_IDENTITY ? "HTTPS" : "");
        if (settings.caFile() != null) {
            tls.setTrustOptions(new PemTrustOptions().addCertPath(settings.caFile()));
        }
        return settings.sslMode() == MySqlSettings.SslMode.DISABLED ? options : options.setSslOptions(tls);
    }
}
