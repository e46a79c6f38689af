package dev.plaudit.chaos;

import static dev.plaudit.testing.Patiently.awaiting;

import dev.plaudit.config.RedisSettings;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.NodeProcess;
import dev.plaudit.testing.RedisGroup;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The processes of a run: two clustered nodes, MySQL, and Redis in one of its modes. */
final class Stage implements AutoCloseable {
    /** Longer than any failure lasts, so that Redis fails over only when the schedule says so. */
    private static final Duration FAILOVER_TIMEOUT = Duration.ofMinutes(1);

    /** Each write reaches the file before its answer, so a killed Redis has no excuse for losing one. */
    private static final String[] APPEND_ONLY = {
        "--appendonly",
        "yes",
        "--appendfsync",
        "no",
        "--auto-aof-rewrite-min-size",
        "8mb",
        "--maxmemory-policy",
        "volatile-lru"
    };

    final MySqlServer mysql = TestServers.mysql();
    final RedisGroup redis;
    final List<NodeProcess> nodes = new ArrayList<>();

    /** How often each node has gone into a failure or come out of one: odd while it is in one. */
    private final Map<NodeProcess, Integer> turns = new ConcurrentHashMap<>();

    Stage(RedisSettings.Mode mode, Path logs) throws SQLException {
        redis = RedisGroup.start(mode, FAILOVER_TIMEOUT, APPEND_ONLY);
        Map<String, String> shared = new HashMap<>(TestService.environment(redis.url(), ordinaryLogin()));
        shared.putAll(Workload.SETTINGS);
        shared.put("PLAUDIT_REDIS_MODE", mode.name().toLowerCase(Locale.ROOT));
        for (Map<String, String> own : NodeProcess.clusterOfTwo(shared)) {
            nodes.add(new NodeProcess(own, logs.resolve("node-" + nodes.size() + ".log")));
        }
        nodes.forEach(NodeProcess::launch);
        nodes.forEach(NodeProcess::awaitReady);
    }

    void turn(NodeProcess node) {
        turns.merge(node, 1, Integer::sum);
    }

    int turns(NodeProcess node) {
        return turns.getOrDefault(node, 0);
    }

    boolean isWell(NodeProcess node) {
        return turns(node) % 2 == 0;
    }

    /** Until every partition is open and MySQL has caught up, which no operator helps with. */
    void awaitHealing() {
        awaiting("the service heals")
                .ignoreException(UncheckedIOException.class)
                .until(() -> nodes.stream().filter(this::isWell).anyMatch(node -> {
                    Client.Reply reply = node.api().call("GET", "/v1/users/nobody");
                    return reply.status() == 200 && reply.json().getBoolean("fresh");
                }));
    }

    void sql(String command) throws SQLException {
        try (Connection connection = SharedServers.connect(mysql.url());
                Statement statement = connection.createStatement()) {
            statement.execute(command);
        }
    }

    /** For each partition, the version up to which MySQL has it. */
    Map<Integer, Long> checkpoints() throws SQLException {
        Map<Integer, Long> versions = new HashMap<>();
        try (Connection connection = SharedServers.connect(mysql.url());
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT partition_no, version FROM plaudit_partitions")) {
            while (row.next()) {
                versions.put(row.getInt(1), row.getLong(2));
            }
        }
        return versions;
    }

    @Override
    public void close() {
        nodes.forEach(NodeProcess::close);
        redis.close();
        mysql.close();
    }

    /** An administrator could write to a read-only server. */
    private String ordinaryLogin() throws SQLException {
        sql("CREATE USER likes@'127.0.0.1' IDENTIFIED BY 'chaos'");
        sql("GRANT ALL ON " + MySqlServer.DATABASE + ".* TO likes@'127.0.0.1'");
        return "mysql://likes:chaos@127.0.0.1:" + mysql.port() + "/" + MySqlServer.DATABASE;
    }
}
