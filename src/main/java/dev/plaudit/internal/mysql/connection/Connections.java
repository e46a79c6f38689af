package dev.plaudit.internal.mysql.connection;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.Server;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.FailureKind;
import dev.plaudit.internal.runtime.StoreException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxException;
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
import io.vertx.sqlclient.internal.SqlConnectionInternal;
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

    private final Vertx vertx;
    private final String tablePrefix;
    private final int size;
    private final Pool pool;
    /** For each physical connection, the comment that starts its statements. */
    private final Map<Object, String> tags = new WeakHashMap<>();

    private int borrowed;
    private int waiting;
    private boolean retired;

    Connections(Vertx vertx, MySqlSettings settings, int size) {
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
                .connectingTo(options(settings))
                // A server may have it off, and a read would then leave its snapshot open for the next borrower.
                .withConnectHandler(
                        fresh -> fresh.query("SET autocommit = 1").execute().eventually(fresh::close))
                .using(vertx)
                .build();
    }

    /** The session must be given back. */
    Future<SqlSession> borrow() {
        waiting++;
        return connection(Deadline.after(RETRY_TIMEOUT)).transform(outcome -> {
            waiting--;
            if (outcome.failed()) {
                Throwable failure = explain(outcome.cause());
                closeIfUnused();
                return failedFuture(failure);
            }
            borrowed++;
            return succeededFuture(new SqlSession(outcome.result(), tablePrefix, tag(outcome.result())));
        });
    }

    /** @param reusable false if a statement may still be under way on its connection */
    void giveBack(SqlSession session, boolean reusable) {
        borrowed--;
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

    private String tag(SqlConnection connection) {
        return tags.computeIfAbsent(
                ((SqlConnectionInternal) connection).unwrap().unwrap(),
                physical -> "/* plaudit %016x */"
                        .formatted(ThreadLocalRandom.current().nextLong()));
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
