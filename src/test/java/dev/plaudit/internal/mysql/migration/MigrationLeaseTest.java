package dev.plaudit.internal.mysql.migration;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.SharedServers;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class MigrationLeaseTest {
    private static final Duration TERM = Duration.ofSeconds(5);

    private final String url = SharedServers.newDatabase();

    @Test
    void anotherNodeWaitsPastTheTermWhileTheHolderLives() throws Exception {
        Future<?> waiter;
        try (Connection connection = SharedServers.connect(url);
                MigrationLease held = MigrationLease.take(connection, "plaudit_", TERM)) {
            waiter = takeElsewhere();

            awaiting("the other waits").during(TERM.plusSeconds(2)).until(() -> !waiter.isDone());
        }
        assertThat(waiter).succeedsWithin(Duration.ofSeconds(30));
    }

    @Test
    void theLeaseOfANodeThatHasGoneEnds() throws SQLException {
        try (Connection connection = SharedServers.connect(url)) {
            MigrationLease.take(connection, "plaudit_", TERM).close();
            connection
                    .createStatement()
                    .execute("UPDATE plaudit_migration_lease SET held_until = UNIX_TIMESTAMP() + 1");
        }
        assertThat(takeElsewhere()).succeedsWithin(Duration.ofSeconds(30));
    }

    private Future<?> takeElsewhere() {
        FutureTask<?> task = new FutureTask<>(() -> {
            try (Connection connection = SharedServers.connect(url)) {
                MigrationLease.take(connection, "plaudit_", TERM).close();
            }
            return true;
        });
        new Thread(task).start();
        return task;
    }
}
