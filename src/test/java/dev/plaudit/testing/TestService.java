package dev.plaudit.testing;

import dev.plaudit.Node;
import dev.plaudit.config.Secret;
import dev.plaudit.config.Settings;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.spi.VertxTracerFactory;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.awaitility.Awaitility;

/** A running node in this JVM, with a database and a key prefix of its own, and ways to look behind its back. */
public final class TestService implements AutoCloseable {
    private static final Vertx VERTX =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setUseDaemonThread(true));

    static {
        // A wait ends as soon as it can, so a long limit costs nothing and outlasts a busy machine.
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
        Awaitility.doNotCatchUncaughtExceptionsByDefault();
    }

    private final Map<String, String> environment;
    private final Redis redis;
    private Settings settings;
    private Node node;

    private TestService(String yaml, Map<String, String> environment) {
        this(yaml, environment, Node::start);
    }

    private TestService(
            String yaml, Map<String, String> environment, BiFunction<Settings, VertxTracerFactory, Node> starter) {
        this.environment = environment;
        this.settings = parse(yaml, environment);
        this.node = starter.apply(settings, null);
        this.redis =
                Redis.createClient(VERTX, environment.get("PLAUDIT_REDIS_URL").split(",", -1)[0]);
    }

    /** @param yaml any settings but the servers and the port */
    public static TestService start(String yaml) {
        return start(yaml, SharedServers.redisUrl(), SharedServers.newDatabase());
    }

    public static TestService start(String yaml, BiFunction<Settings, VertxTracerFactory, Node> starter) {
        return new TestService(yaml, environment(SharedServers.redisUrl(), SharedServers.newDatabase()), starter);
    }

    public static TestService start(String yaml, String redisUrl, String mysqlUrl) {
        return new TestService(yaml, environment(redisUrl, mysqlUrl));
    }

    public static TestService start(String yaml, String redisUrl, String mysqlUrl, String redisPrefix) {
        Map<String, String> variables = new HashMap<>(environment(redisUrl, mysqlUrl));
        variables.put("PLAUDIT_REDIS_PREFIX", redisPrefix);
        return new TestService(yaml, variables);
    }

    /** The variables for a new service on these servers, on any free port. */
    public static Map<String, String> environment(String redisUrl, String mysqlUrl) {
        return Map.of(
                "PLAUDIT_REDIS_URL",
                redisUrl,
                "PLAUDIT_REDIS_PREFIX",
                "test-" + UUID.randomUUID().toString().substring(0, 8),
                "PLAUDIT_MYSQL_URL",
                mysqlUrl,
                "PLAUDIT_HTTP_PORT",
                "0");
    }

    /** Unless the test sets a time to live, it gets one whose pins last 10 s and not a minute, so that waits for a trim are short. */
    private static Settings parse(String yaml, Map<String, String> environment) {
        Map<String, String> variables = new HashMap<>(environment);
        if (!yaml.contains("ttl:")) {
            variables.putIfAbsent("PLAUDIT_CACHE_TTL", "15m");
        }
        return Settings.parse(yaml, variables);
    }

    /** Another node of the same service. */
    public TestService another(String yaml) {
        return new TestService(yaml, environment);
    }

    /** Another node with the same variables but for some, such as a server's URL. */
    public TestService another(String yaml, Map<String, String> changed) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.putAll(changed);
        return new TestService(yaml, variables);
    }

    /** Stops it as SIGTERM would, and starts it on the same data and the same port. */
    public void restart(String yaml) {
        restart(yaml, () -> {});
    }

    public void restart(String yaml, Runnable meanwhile) {
        Map<String, String> samePort = new HashMap<>(environment);
        samePort.put("PLAUDIT_HTTP_PORT", Integer.toString(port()));
        node.close();
        meanwhile.run();
        settings = parse(yaml, samePort);
        node = Node.start(settings);
    }

    /** With the first API key, if there is one. */
    public Client api() {
        return new Client(
                port(),
                settings.auth().apiKeys().stream()
                        .findFirst()
                        .map(Secret::reveal)
                        .orElse(null));
    }

    public int port() {
        return node.port();
    }

    public String url() {
        return "http://127.0.0.1:" + port();
    }

    public Vertx vertx() {
        return node.vertx();
    }

    public Settings settings() {
        return settings;
    }

    public Map<String, String> environment() {
        return environment;
    }

    public Connection connect() throws SQLException {
        return SharedServers.connect(environment.get("PLAUDIT_MYSQL_URL"));
    }

    public MySqlLock lock(String statement) {
        return new MySqlLock(environment.get("PLAUDIT_MYSQL_URL"), statement);
    }

    /**
     * No node flushes until this is closed. A long {@code flush.interval} is not enough once anyone has waited for a flush,
     * since a waiter asks for rounds until it is answered, and the last of them may begin after that.
     */
    public MySqlLock holdFlush() {
        return lock("SELECT * FROM plaudit_partitions FOR UPDATE");
    }

    /** Runs any statement, and answers with its rows as text. */
    public List<List<String>> sql(String statement) {
        List<List<String>> rows = new ArrayList<>();
        try (Connection connection = connect();
                Statement running = connection.createStatement()) {
            ResultSet result = running.execute(statement) ? running.getResultSet() : null;
            while (result != null && result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
        } catch (SQLException failure) {
            throw new IllegalStateException(statement, failure);
        }
        return rows;
    }

    public long number(String query) {
        return Long.parseLong(sql(query).get(0).get(0));
    }

    public Response redis(String command, Object... arguments) {
        return redis.send(Request.cmd(Command.create(command), arguments)).await();
    }

    /** Its keys whose part after the prefix and the partition matches, as {@code v3:e:post:*} does. */
    public List<String> keys(String pattern) {
        return redis("KEYS", settings.redis().prefix() + ":{*}:" + pattern).stream()
                .map(Response::toString)
                .toList();
    }

    /** Deletes all of its keys at once, as a FLUSHALL would, when MySQL holds every change. */
    public void emptyRedis() {
        api().flush();
        redis(
                "EVAL",
                "for _, key in ipairs(redis.call('KEYS', ARGV[1])) do redis.call('DEL', key) end",
                0,
                settings.redis().prefix() + ":*");
    }

    /** The count in {@code plaudit_failures_total}. */
    public double failures(String component, String kind) {
        return sum(line -> line.startsWith("plaudit_failures_total{component=\"" + component + "\",kind=\"" + kind));
    }

    /** The details of the problems of that kind in {@code /v1/status}. */
    public List<String> problems(String kind) {
        return Client.objects(api().get("/v1/status"), "problems").stream()
                .filter(problem -> problem.getString("kind").equals(kind))
                .map(problem -> problem.getString("detail"))
                .toList();
    }

    /** The sum of a metric over its labels. */
    public double metric(String name) {
        return sum(line -> line.startsWith(name + " ") || line.startsWith(name + "{"));
    }

    private double sum(Predicate<String> metricLines) {
        return api().call("GET", "/metrics")
                .text()
                .lines()
                .filter(metricLines)
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    @Override
    public void close() {
        node.close();
        redis.close();
    }
}
