package dev.plaudit.internal.mysql.migration;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.plaudit.internal.mysql.connection.Galera;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets one node migrate at a time on {@link Galera}, where no lock holds across nodes, Flyway's included. The holder keeps
 * moving a time in a row forward, so the lease ends by itself if that node dies. It blocks.
 */
final class MigrationLease implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MigrationLease.class);
    private static final Duration POLL = Duration.ofMillis(250);
    private static final int RENEWALS_PER_TERM = 10;

    private final Connection connection;
    private final String table;
    private final Duration term;
    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor();

    private MigrationLease(Connection connection, String prefix, Duration term) {
        this.connection = connection;
        this.table = prefix + "migration_lease";
        this.term = term;
    }

    /** Waits for as long as another node holds it. */
    @SuppressWarnings("FutureReturnValueIgnored") // A renewal logs its own failure.
    static MigrationLease take(Connection connection, String prefix, Duration term) throws SQLException {
        MigrationLease lease = new MigrationLease(connection, prefix, term);
        lease.execute("CREATE TABLE IF NOT EXISTS %s (id INT PRIMARY KEY, held_until BIGINT NOT NULL) ENGINE = InnoDB");
        while (!lease.claim()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        long period = term.toMillis() / RENEWALS_PER_TERM;
        lease.renewals.scheduleWithFixedDelay(lease::renew, period, period, MILLISECONDS);
        return lease;
    }

    @Override
    public synchronized void close() throws SQLException {
        renewals.shutdown();
        execute("UPDATE %s SET held_until = 0");
    }

    private boolean claim() throws SQLException {
        try {
            execute("INSERT IGNORE INTO %s VALUES (1, 0)");
            return execute(extension() + " WHERE held_until < UNIX_TIMESTAMP()") == 1;
        } catch (SQLTransactionRollbackException anotherNodeWasFirst) {
            return false;
        }
    }

    private synchronized void renew() {
        try {
            if (!renewals.isShutdown()) {
                execute(extension());
            }
        } catch (SQLException failure) {
            LOG.warn("The lease on migrations could not be renewed: {}", failure.getMessage());
        }
    }

    private String extension() {
        return "UPDATE %s SET held_until = UNIX_TIMESTAMP() + " + term.toSeconds();
    }

    private int execute(String sqlWithTable) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sqlWithTable.formatted(table));
        }
    }
}
