package dev.plaudit.chaos.failures;

import dev.plaudit.testing.SharedServers;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;

public record MySqlFailures(Deployment deployment, Random random) {
    private static final List<String> LOCKS = List.of(
            "LOCK TABLES plaudit_likes WRITE",
            "LOCK TABLES plaudit_resources READ",
            "LOCK TABLES plaudit_partitions WRITE",
            "FLUSH TABLES WITH READ LOCK");

    public List<InjectedFailure> all() {
        return List.of(
                new InjectedFailure("MySQL killed", () -> Pauses.whileKilled(deployment.mysql(), random)),
                new InjectedFailure(
                        "MySQL frozen",
                        () -> Pauses.whileFrozen(deployment.mysql().pid(), () -> Pauses.outage(random))),
                new InjectedFailure(
                        "MySQL read-only", () -> between("SET GLOBAL read_only = ON", "SET GLOBAL read_only = OFF")),
                new InjectedFailure(
                        "table locked", () -> between(LOCKS.get(random.nextInt(LOCKS.size())), "UNLOCK TABLES")),
                new InjectedFailure("MySQL's connections silent", deployment.mysqlLink()::silenceOpenConnections));
    }

    private void between(String begin, String end) throws SQLException {
        try (Connection connection = SharedServers.connect(deployment.mysql().url());
                Statement statement = connection.createStatement()) {
            statement.execute(begin);
            Pauses.outage(random);
            statement.execute(end);
        }
    }
}
