package dev.plaudit.testing;

import static dev.plaudit.testing.Patiently.awaiting;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The packaged jar, serving as a process of its own, for tests named *IT. It keeps its ports across starts. */
public final class NodeProcess implements AutoCloseable {
    private final int port = Ports.free();
    private final ProcessBuilder command;
    private final Path log;
    private volatile @Nullable Process process;

    /** @param log emptied now, and added to by each start
     * @param options for {@code serve} */
    public NodeProcess(Map<String, String> environment, Path log, String... options) {
        this.log = log;
        try {
            Files.createDirectories(log.getParent());
            Files.writeString(log, "");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // These options halve the work of starting.
        command = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx512m",
                        "-jar",
                        "target/plaudit.jar",
                        "serve")
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
        command.command().addAll(List.of(options));
        command.environment().putAll(environment);
        command.environment().put("PLAUDIT_HTTP_PORT", Integer.toString(port));
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    /** The variables for each of two nodes that form a cluster. */
    public static List<Map<String, String>> clusterOfTwo(Map<String, String> shared) {
        List<Integer> ports = List.of(Ports.free(), Ports.free());
        return ports.stream()
                .map(port -> {
                    Map<String, String> own = new HashMap<>(shared);
                    own.put(
                            "PLAUDIT_CLUSTER_MEMBERS",
                            "127.0.0.1:%d,127.0.0.1:%d".formatted(ports.get(0), ports.get(1)));
                    own.put("PLAUDIT_CLUSTER_PORT", port.toString());
                    return own;
                })
                .toList();
    }

    public Client api() {
        return new Client(port, null);
    }

    /** Returns at once. */
    public void launch() {
        try {
            process = command.start();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Answers false if it gave up instead. */
    public boolean becomesReady() {
        awaiting("the node in " + log + " starts")
                .atMost(Duration.ofMinutes(5))
                .ignoreException(UncheckedIOException.class)
                .until(() -> !started().isAlive()
                        || api().call("GET", "/health/ready").status() == 200);
        return started().isAlive();
    }

    public void awaitReady() {
        assertThat(becomesReady()).as(this::output).isTrue();
    }

    public long pid() {
        return started().pid();
    }

    /** Sends SIGTERM, and waits for the end. */
    public void terminate() {
        started().destroy();
        awaiting("the node in " + log + " stops").until(() -> !started().isAlive());
    }

    public void kill() {
        if (process != null) {
            started().destroyForcibly().onExit().join();
        }
    }

    public String output() {
        try {
            return Files.readString(log);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        kill();
    }

    private Process started() {
        return requireNonNull(process);
    }
}
