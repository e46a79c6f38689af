package dev.plaudit.chaos.failures;

import static dev.plaudit.testing.Patiently.awaiting;

import dev.plaudit.chaos.history.Population;
import dev.plaudit.config.RedisSettings;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.GaleraCluster;
import dev.plaudit.testing.NodeProcess;
import dev.plaudit.testing.RedisGroup;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TcpProxy;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The processes of a run: two clustered nodes, Redis in one of its modes, and one MySQL or a Galera cluster. */
public final class Deployment implements AutoCloseable {
    /** Longer than any failure lasts, so that Redis fails over only when the schedule says so. */
    private static final Duration FAILOVER_TIMEOUT = Duration.ofMinutes(1);

    /** Each write reaches the file before its answer, so a killed Redis has no excuse for losing one. */
    private static final String APPEND_ONLY =
            "--appendonly yes --appendfsync no --auto-aof-rewrite-min-size 8mb --maxmemory-policy volatile-lru";

    /** The first is the checker's. In a Galera cluster, each node has one of the others. */
    private final List<MySqlServer> databases;

    private final List<TcpProxy> mysqlLinks;
    private final RedisGroup redis;
    private final List<TcpProxy> redisLinks = new ArrayList<>();
    private final List<NodeProcess> nodes = new ArrayList<>();
    private final Map<NodeProcess, Integer> failureMarks = new ConcurrentHashMap<>();
    private final PrintWriter failureLog;

    /** @param variables further settings for the nodes */
    public Deployment(RedisSettings.Mode mode, boolean onGalera, Path folder, Map<String, String> variables)
            throws IOException, SQLException {
        databases = onGalera ? GaleraCluster.start() : List.of(TestServers.mysql());
        mysqlLinks = usedDatabases().stream()
                .map(server -> new TcpProxy(server.port()))
                .toList();
        Files.createDirectories(folder);
        failureLog = new PrintWriter(Files.newBufferedWriter(folder.resolve("failures.log")), true);
        redis = RedisGroup.start(mode, FAILOVER_TIMEOUT, APPEND_ONLY.split(" "));
        Path settings = Files.writeString(folder.resolve("plaudit.yaml"), Population.SETTINGS);
        Map<String, String> shared = new HashMap<>(TestService.environment(redis.url(), ordinaryLogin()));
        shared.putAll(variables);
        shared.put("PLAUDIT_REDIS_PREFIX", "chaos");
        shared.put("PLAUDIT_REDIS_MODE", mode.name().toLowerCase(Locale.ROOT));
        for (Map<String, String> own : NodeProcess.clusterOfTwo(shared)) {
            own.put(
                    "PLAUDIT_MYSQL_URL",
                    mysqlLinks.get(nodes.size() % mysqlLinks.size()).url(shared.get("PLAUDIT_MYSQL_URL")));
            if (mode == RedisSettings.Mode.STANDALONE) {
                TcpProxy link = new TcpProxy(redis.primaryOf(0).port());
                redisLinks.add(link);
                own.put("PLAUDIT_REDIS_URL", link.url(redis.url()));
            }
            nodes.add(new NodeProcess(
                    own, folder.resolve("node-" + nodes.size() + ".log"), "--config", settings.toString()));
        }
        nodes.forEach(NodeProcess::launch);
        nodes.forEach(NodeProcess::awaitReady);
    }

    public List<NodeProcess> nodes() {
        return nodes;
    }

    public MySqlServer mysql() {
        return databases.get(0);
    }

    boolean isOnGalera() {
        return databases.size() > 1;
    }

    /** Those that the nodes are connected to. */
    List<MySqlServer> usedDatabases() {
        return isOnGalera() ? databases.subList(1, databases.size()) : databases;
    }

    List<TcpProxy> mysqlLinks() {
        return mysqlLinks;
    }

    RedisGroup redis() {
        return redis;
    }

    /** One for each node. None under Sentinel or in a cluster, where Redis tells the nodes its addresses. */
    List<TcpProxy> redisLinks() {
        return redisLinks;
    }

    String journalKey(int partition) {
        return new Keys("chaos", Population.PARTITIONS).journal(partition);
    }

    /** What the nodes logged as faults of their own. Damaged keys are the schedule's doing. */
    public List<String> loggedBugs() {
        return nodes.stream()
                .flatMap(node -> node.output().lines())
                .filter(line -> line.contains("ERROR FailureLog") && !line.contains("is damaged"))
                .toList();
    }

    void note(String line) {
        failureLog.println(Instant.now() + " " + line);
    }

    /** At the start and at the end of a node's failure. */
    void markFailure(NodeProcess node) {
        failureMarks.merge(node, 1, Integer::sum);
    }

    /** Odd while the node is in a failure. */
    public int failureMarks(NodeProcess node) {
        return failureMarks.getOrDefault(node, 0);
    }

    public boolean isWell(NodeProcess node) {
        return failureMarks(node) % 2 == 0;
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

    /** For each partition, the version up to which MySQL has it. */
    Map<Integer, Long> checkpoints() throws SQLException {
        Map<Integer, Long> versions = new HashMap<>();
        try (Connection connection = SharedServers.connect(mysql().url());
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
        redisLinks.forEach(TcpProxy::close);
        redis.close();
        mysqlLinks.forEach(TcpProxy::close);
        databases.forEach(MySqlServer::close);
        failureLog.close();
    }

    /** An administrator could write to a read-only server. */
    private String ordinaryLogin() throws SQLException {
        try (Connection connection = SharedServers.connect(mysql().url());
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE USER likes@'127.0.0.1' IDENTIFIED BY 'chaos'");
            statement.execute("GRANT ALL ON " + MySqlServer.DATABASE + ".* TO likes@'127.0.0.1'");
        }
        return "mysql://likes:chaos@127.0.0.1:" + mysql().port() + "/" + MySqlServer.DATABASE;
    }
}
