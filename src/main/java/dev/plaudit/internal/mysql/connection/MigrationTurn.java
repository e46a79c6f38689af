package dev.plaudit.internal.mysql.connection;

import dev.plaudit.internal.runtime.Deadline;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Flyway locks each migration, but not the making of its own table, so nodes that start together take turns. One that
 * lasts too long is not waited for: its node may be frozen or dead.
 */
interface MigrationTurn extends AutoCloseable {
    Duration MAX_WAIT = Duration.ofSeconds(20);
    Duration POLL = Duration.ofMillis(250);
    int TABLE_EXISTS_ERROR = 1050;

    @Override
    void close() throws SQLException;

    /** It ends with the connection. */
    static MigrationTurn byNamedLock(Connection connection, String prefix) throws SQLException {
        try (PreparedStatement lock = connection.prepareStatement("DO GET_LOCK(SHA2(CONCAT(DATABASE(), ?), 256), ?)")) {
            lock.setString(1, "." + prefix);
            lock.setLong(2, MAX_WAIT.toSeconds());
            lock.execute();
        }
        return () -> {};
    }

    /** For Galera, which refuses named locks or keeps them to one node. All its nodes agree on who made a table first. */
    static MigrationTurn byTable(Connection connection, String prefix) throws SQLException {
        String table = prefix + "migration_turn";
        Deadline deadline = Deadline.after(MAX_WAIT);
        while (!created(connection, table) && !deadline.hasPassed()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        return () -> execute(connection, "DROP TABLE IF EXISTS " + table);
    }

    private static boolean created(Connection connection, String table) throws SQLException {
        try {
            execute(connection, "CREATE TABLE " + table + " (id INT PRIMARY KEY) ENGINE = InnoDB");
            return true;
        } catch (SQLException failure) {
            if (failure.getErrorCode() != TABLE_EXISTS_ERROR) {
                throw failure;
            }
            return false;
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
