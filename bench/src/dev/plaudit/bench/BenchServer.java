package dev.plaudit.bench;

import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.http.Tokens;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A server under test, in a JVM of its own, and the stores that it uses. */
record BenchServer(String name, Process process, Client api, RedisServer redis, MySqlServer mysql)
        implements AutoCloseable {
    static final String KEY = "the-benchmark-api-key";
    static final String PLAUDIT = "Plaudit";

    static BenchServer plaudit(RedisServer redis, MySqlServer mysql) throws IOException {
        return plaudit(redis, mysql, Map.of());
    }

    static BenchServer plaudit(RedisServer redis, MySqlServer mysql, Map<String, String> variables) throws IOException {
        return start(PLAUDIT, redis, mysql, port -> {
            ProcessBuilder command = java(
                    "-jar", System.getProperty("jar", "target/plaudit.jar"), "serve", "--config", "bench/plaudit.yaml");
            command.environment()
                    .putAll(Map.of(
                            "PLAUDIT_HTTP_PORT",
                            "" + port,
                            "PLAUDIT_REDIS_URL",
                            redis.url(),
                            "PLAUDIT_MYSQL_URL",
                            mysql.url(),
                            "PLAUDIT_AUTH_API_KEYS",
                            KEY,
                            "PLAUDIT_AUTH_JWT_SECRET",
                            Tokens.SECRET));
            command.environment().putAll(variables);
            return command;
        });
    }

    static BenchServer bareScript(RedisServer redis) throws IOException {
        return start("bare script", redis, null, port -> baseline(BareScript.class, port, redis.url()));
    }

    static BenchServer writeBehind(RedisServer redis, MySqlServer mysql) throws IOException {
        return start("write-behind", redis, mysql, port -> baseline(WriteBehind.class, port, redis.url(), mysql.url()));
    }

    static BenchServer plainSql(MySqlServer mysql) throws IOException {
        return start("SQL", null, mysql, port -> baseline(PlainSql.class, port, mysql.url()));
    }

    private static BenchServer start(
            String name, RedisServer redis, MySqlServer mysql, IntFunction<ProcessBuilder> command) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process process = command.apply(port).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        await().atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
        return new BenchServer(name, process, new Client(port, KEY), redis, mysql);
    }

    private static ProcessBuilder baseline(Class<?> main, int port, String... urls) {
        ProcessBuilder command = java("-cp", System.getProperty("java.class.path"), main.getName(), "" + port);
        command.command().addAll(List.of(urls));
        return command;
    }

    private static ProcessBuilder java(String... arguments) {
        return new ProcessBuilder(Stream.concat(Stream.of(tool("java"), "-Xmx512m"), Stream.of(arguments))
                .toArray(String[]::new));
    }

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    boolean isPlaudit() {
        return name.equals(PLAUDIT);
    }

    /** Whether it answers before MySQL holds the like. */
    boolean hasJournal() {
        return redis != null && mysql != null;
    }

    /** The age of the oldest like that MySQL does not hold yet. */
    long lagMillis() {
        return api.get("/v1/status").getLong("lagMs");
    }

    /** Returns when MySQL holds every like. */
    void awaitFlush() {
        if (isPlaudit()) {
            api.flush();
        } else if (hasJournal()) {
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(10))
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> lagMillis() == 0);
        }
    }

    /** Microseconds of CPU so far: the server's, Redis's and MySQL's. */
    double[] cpu() {
        return Stream.of(process.pid(), redis == null ? null : redis.pid(), mysql == null ? null : mysql.pid())
                .mapToDouble(pid -> pid == null
                        ? 0
                        : ProcessHandle.of(pid)
                                        .orElseThrow()
                                        .info()
                                        .totalCpuDuration()
                                        .orElseThrow()
                                        .toMillis()
                                * 1000.0)
                .toArray();
    }

    /** Seconds that the JIT has spent so far. */
    double jitSeconds() {
        return Double.parseDouble(Commands.run(tool("jstat"), "-compiler", "" + process.pid())
                .lines()
                .toList()
                .get(1)
                .strip()
                .split("\\s+", -1)[3]);
    }

    /** The sum over the lines of Plaudit's metrics that have this prefix. */
    double metric(String prefix) {
        return api.call("GET", "/metrics")
                .text()
                .lines()
                .filter(line -> line.startsWith(prefix))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    double liveHeapBytes() {
        Commands.run(tool("jcmd"), "" + process.pid(), "GC.run");
        return metric("jvm_memory_used_bytes{area=\"heap\"");
    }

    String redisCli(String... command) {
        return Commands.run(Stream.concat(Stream.of("redis-cli", "-p", "" + redis.port()), Stream.of(command))
                .toArray(String[]::new));
    }

    double redisMegabytes() {
        return Long.parseLong(redisCli("INFO", "memory").replaceFirst("(?s).*used_memory:(\\d+).*", "$1")) / 1e6;
    }

    /** Runs a statement, and answers with the first value of its result, if any. */
    long sql(String statement) {
        try (Connection connection = SharedServers.connect(mysql.url());
                Statement running = connection.createStatement()) {
            return running.execute(statement) && running.getResultSet().next()
                    ? running.getResultSet().getLong(1)
                    : 0;
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
