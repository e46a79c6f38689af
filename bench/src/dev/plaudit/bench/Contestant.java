package dev.plaudit.bench;

import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.SharedServers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A server under test, in a JVM of its own, and the stores that it uses. */
record Contestant(String name, Process process, Client api, RedisServer redis, MySqlServer mysql)
        implements AutoCloseable {
    static final String KEY = "the-benchmark-api-key";
    static final String PLAUDIT = "Plaudit";

    static Contestant plaudit(RedisServer redis, MySqlServer mysql) throws IOException {
        return start(PLAUDIT, redis, mysql, port -> {
            ProcessBuilder command = java("-jar", System.getProperty("jar", "target/plaudit.jar"), "serve");
            command.environment()
                    .putAll(Map.of(
                            "PLAUDIT_HTTP_PORT",
                            "" + port,
                            "PLAUDIT_REDIS_URL",
                            redis.url(),
                            "PLAUDIT_MYSQL_URL",
                            mysql.url(),
                            "PLAUDIT_AUTH_API_KEYS",
                            KEY));
            return command;
        });
    }

    static Contestant bareScript(RedisServer redis) throws IOException {
        return start("bare script", redis, null, port -> baseline(BareScript.class, port, redis.url()));
    }

    static Contestant plainSql(MySqlServer mysql) throws IOException {
        return start("SQL", null, mysql, port -> baseline(PlainSql.class, port, mysql.url()));
    }

    private static Contestant start(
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
        return new Contestant(name, process, new Client(port, KEY), redis, mysql);
    }

    private static ProcessBuilder baseline(Class<?> main, int port, String url) {
        return java("-cp", System.getProperty("java.class.path"), main.getName(), "" + port, url);
    }

    private static ProcessBuilder java(String... arguments) {
        return new ProcessBuilder(Stream.concat(Stream.of(tool("java"), "-Xmx512m"), Stream.of(arguments))
                .toList());
    }

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    boolean isPlaudit() {
        return name.equals(PLAUDIT);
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
    double compiling() {
        return Double.parseDouble(Shell.run(tool("jstat"), "-compiler", "" + process.pid())
                .lines()
                .toList()
                .get(1)
                .strip()
                .split("\\s+", -1)[3]);
    }

    /** The sum over the lines of Plaudit's metrics that start so. */
    double metric(String start) {
        return api.call("GET", "/metrics")
                .text()
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    String redisCli(String... command) {
        return Shell.run(Stream.concat(Stream.of("redis-cli", "-p", "" + redis.port()), Stream.of(command))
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
