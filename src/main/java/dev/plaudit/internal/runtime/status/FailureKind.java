package dev.plaudit.internal.runtime.status;

import dev.plaudit.config.SettingsException;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Word;
import io.netty.handler.codec.DecoderException;
import io.vertx.core.VertxException;
import io.vertx.core.http.ConnectionPoolTooBusyException;
import io.vertx.mysqlclient.MySQLException;
import io.vertx.redis.client.Response;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** The one place that sorts failures, by what an operator should do about them. */
public enum FailureKind implements Word {
    /** The server answers, but not in time: a slow query, a lock, a full queue. It passes, or needs more capacity. */
    BUSY,
    /** The server cannot be reached, has gone silent, or is not the primary. */
    AWAY,
    /** The server answers and says no: permissions, memory, a disk, read-only mode. Someone must change it. */
    REFUSING,
    /** A fault in Plaudit, or data that it cannot read. */
    BUG;

    /** A script meets a non local key if it makes or deletes one while its slot is being moved. */
    private static final Pattern REDIS_BUSY = Pattern.compile(
            "BUSY |TRYAGAIN|ASK |MOVED |Redis waiting queue is full|ERR Script attempted to access a non local key");

    private static final Pattern REDIS_AWAY =
            Pattern.compile("LOADING|CLUSTERDOWN|MASTERDOWN|READONLY|CONNECTION_CLOSED");
    private static final Pattern REDIS_REFUSING = Pattern.compile(
            "OOM|CROSSSLOT|MISCONF|NOREPLICAS|NOPERM|NOAUTH|WRONGPASS|WRONGTYPE|DENIED"
                    + "|ERR .*(CROSSSLOT|ACL|can't run this|can't access|max number of clients|[Uu]nknown .*command|not allowed)");

    /** Too many connections, lock waits, conflicts, and queries that were cut off. */
    private static final Set<Integer> MYSQL_BUSY = Set.of(1020, 1040, 1203, 1205, 1213, 1226, 1317, 1969, 3024);
    /** Shutdowns, killed connections, network errors, and a cluster node that is not ready. */
    private static final Set<Integer> MYSQL_AWAY = Set.of(1047, 1053, 1152, 1158, 1159, 1160, 1161, 1927, 4031);
    /** Bad syntax, a duplicate key, a null or too long a value: statements that should never have been sent. */
    private static final Set<Integer> MYSQL_BUG = Set.of(1048, 1062, 1064, 1136, 1264, 1406);

    public static FailureKind of(Throwable failure) {
        if (failure instanceof Problem problem) {
            if (problem.status() == 500) {
                return BUG;
            }
            return problem.getCause() != null ? of(problem.getCause()) : problem.status() == 503 ? BUSY : REFUSING;
        }
        if (failure instanceof StoreException sorted) {
            return sorted.kind();
        }
        if (failure instanceof MySQLException mysql) {
            return ofMySql(mysql.getErrorCode());
        }
        if (failure instanceof Response) {
            return ofRedis(String.valueOf(failure.getMessage()));
        }
        if (failure instanceof SettingsException || isRefusedLogin(failure)) {
            return REFUSING;
        }
        if (failure instanceof ConnectionPoolTooBusyException || failure instanceof TimeoutException) {
            return BUSY;
        }
        // Vert.x cancels the timers of a verticle that stops.
        if (failure instanceof CancellationException) {
            return AWAY;
        }
        // MySQL sends an error that nobody asked for before it hangs up on an idle session.
        if (String.valueOf(failure.getMessage()).startsWith("No command codec for packet")) {
            return AWAY;
        }
        // The clients report a lost connection in Vert.x's own types, or as a bare Throwable.
        boolean fromAClient =
                failure instanceof VertxException || !(failure instanceof RuntimeException || failure instanceof Error);
        return fromAClient ? AWAY : BUG;
    }

    /** @param error the text of an error reply */
    public static FailureKind ofRedis(String error) {
        if (REDIS_BUSY.matcher(error).lookingAt()) {
            return BUSY;
        }
        if (REDIS_AWAY.matcher(error).lookingAt()) {
            return AWAY;
        }
        return REDIS_REFUSING.matcher(error).lookingAt() ? REFUSING : BUG;
    }

    /** A TLS alert that comes after the handshake, or a login method that the MySQL client lacks. */
    private static boolean isRefusedLogin(Throwable failure) {
        return (failure instanceof DecoderException && failure.getCause() instanceof SSLException)
                || String.valueOf(failure.getMessage()).startsWith("Unsupported authentication method");
    }

    private static FailureKind ofMySql(int code) {
        if (MYSQL_BUSY.contains(code)) {
            return BUSY;
        }
        return MYSQL_AWAY.contains(code) ? AWAY : MYSQL_BUG.contains(code) ? BUG : REFUSING;
    }
}
