package dev.plaudit.chaos.failures;

import dev.plaudit.testing.SharedServers;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public record MySqlFailures(Deployment deployment, Random random) {
    private static final List<String> LOCKS = List.of(
            "LOCK TABLES plaudit_likes WRITE",
            "LOCK TABLES plaudit_resources READ",
            "LOCK TABLES plaudit_partitions WRITE",
            "FLUSH TABLES WITH READ LOCK");

    public List<InjectedFailure> all() {
        List<InjectedFailure> all = new ArrayList<>(List.of(
                new InjectedFailure("MySQL killed", () -> Pauses.whileKilled(any(deployment.usedDatabases()), random)),
                new InjectedFailure(
                        "MySQL frozen",
                        () -> Pauses.whileFrozen(any(deployment.usedDatabases()).pid(), () -> Pauses.outage(random))),
                new InjectedFailure(
                        "MySQL read-only", () -> between("SET GLOBAL read_only = ON", "SET GLOBAL read_only = OFF")),
                new InjectedFailure(
                        "MySQL's connections silent",
                        () -> any(deployment.mysqlLinks()).silenceOpenConnections())));
        // Galera ends a session whose table lock is in the way of another node's commit.
        if (!deployment.isOnGalera()) {
            all.add(new InjectedFailure("table locked", () -> between(any(LOCKS), "UNLOCK TABLES")));
        }
        return all;
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private void between(String begin, String end) throws SQLException {
        try (Connection connection =
                        SharedServers.connect(any(deployment.usedDatabases()).url());
                Statement statement = connection.createStatement()) {
            statement.execute(begin);
            Pauses.outage(random);
            statement.execute(end);
        }
    }
}
