package dev.plaudit.internal.mysql;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.ServerThread;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Checkpoint;
import io.vertx.core.Future;
import io.vertx.mysqlclient.MySQLException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a node asks of MySQL to tell its installation from a copy. The tables may be of any format, or missing. */
public final class InstallationRows {
    private static final String CHALLENGE = "installation.challenge";
    private static final int NO_SUCH_TABLE = 1146;
    private static final int NO_SUCH_COLUMN = 1054;

    private InstallationRows() {}

    /** The value that the last node to start has stored; empty if there is none. */
    public static Future<String> challenge(SqlSession session) {
        return StateRows.get(session, CHALLENGE).map(found -> found.orElse(""));
    }

    /** Nothing from a read-only server, which may be a former primary that no longer gets new values. */
    public static Future<Optional<String>> challengeOnPrimary(SqlSession session) {
        return session.first(
                Sql.of(
                        "SELECT (SELECT content FROM #state WHERE name = ?) FROM DUAL"
                                + " WHERE NOT @@global.read_only AND NOT @@global.innodb_read_only",
                        CHALLENGE),
                row -> requireNonNullElse(RowValues.optionalText(row, 0), ""));
    }

    public static Future<Void> setChallenge(SqlSession session, String value) {
        return session.insert(
                "#state (name, content)",
                Collections.singletonList(SqlSession.row(CHALLENGE, value)),
                "content = VALUES(content)");
    }

    /** The checkpoints' versions by partition; none in a new database. Another node may be upgrading the tables. */
    public static Future<Map<Integer, Long>> versions(SqlSession session) {
        Supplier<Future<Map<Integer, Long>>> current = () -> CheckpointRows.all(session)
                .map(all -> all.stream().collect(Collectors.toMap(Checkpoint::partition, Checkpoint::version)));
        Supplier<Future<Map<Integer, Long>>> renamed =
                () -> current.get().recover(ifMissing(NO_SUCH_COLUMN, () -> versionsIn(session, "#partitions")));
        return renamed.get()
                .recover(ifNoTable(() -> versionsIn(session, "#checkpoints")))
                .recover(ifNoTable(renamed))
                .recover(ifNoTable(() -> succeededFuture(Map.of())));
    }

    /** Without the column {@code format}, which the migration adds a step after it renames the table. */
    private static Future<Map<Integer, Long>> versionsIn(SqlSession session, String table) {
        return session.list(
                        Sql.of("SELECT partition_no, version FROM " + table),
                        row -> Map.entry(row.getInteger(0), row.getLong(1)))
                .map(Maps::of);
    }

    /** Makes format-1 nodes wait, which read this table twice a second, so that they show in the process list. */
    public static Future<Void> lockFormat1Checkpoints(SqlSession session) {
        return session.command("SET SESSION lock_wait_timeout = 5, wait_timeout = 5; LOCK TABLES #checkpoints WRITE");
    }

    public static Future<Void> unlockTables(SqlSession session) {
        return session.command("UNLOCK TABLES; SET SESSION lock_wait_timeout = DEFAULT");
    }

    /** Whether another connection of this user is running a statement on the format-1 checkpoints. */
    public static Future<Boolean> hasFormat1Reader(SqlSession session) {
        String reading = session.withPrefix("FROM #checkpoints ");
        return ServerThread.inSameDatabase(session)
                .map(threads ->
                        threads.stream().anyMatch(thread -> thread.statement().contains(reading)));
    }

    private static <T> Function<Throwable, Future<T>> ifNoTable(Supplier<Future<T>> instead) {
        return ifMissing(NO_SUCH_TABLE, instead);
    }

    private static <T> Function<Throwable, Future<T>> ifMissing(int code, Supplier<Future<T>> instead) {
        return failure -> failure instanceof MySQLException error && error.getErrorCode() == code
                ? instead.get()
                : failedFuture(failure);
    }
}
