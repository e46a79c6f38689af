package dev.plaudit.testing;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A lock that another session holds until it is closed. */
public final class MySqlLock implements AutoCloseable {
    private final Connection connection;

    /** @param statement a LOCK TABLES, a SELECT FOR UPDATE or the like */
    public MySqlLock(String mysqlUrl, String statement) {
        try {
            connection = SharedServers.connect(mysqlUrl);
            connection.setAutoCommit(false);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
        execute(statement);
    }

    /** In the session that holds the lock. It is committed when the lock ends. */
    public void execute(String statement) {
        try (Statement running = connection.createStatement()) {
            running.execute(statement);
        } catch (SQLException failure) {
            throw new IllegalStateException(statement, failure);
        }
    }

    @Override
    public void close() {
        try (connection) {
            connection.commit();
            execute("UNLOCK TABLES");
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
