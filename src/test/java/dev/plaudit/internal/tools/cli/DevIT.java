package dev.plaudit.internal.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.tools.devserver.Folders;
import dev.plaudit.testing.Signals;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class DevIT {
    private static final Pattern ADDRESS = Pattern.compile("running at (\\S+)\n");
    private static final String EPHEMERAL = "glob:**/plaudit-ephemeral-*";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final List<ProcessHandle> started = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void killWhatIsLeft() {
        started.stream().flatMap(ProcessHandle::descendants).forEach(ProcessHandle::destroyForcibly);
        started.forEach(ProcessHandle::destroyForcibly);
        await().until(() -> started.stream().noneMatch(DevIT::isRunning));
    }

    @Test
    void likesSurviveCtrlCAndAKillThatLeavesTheServersBehind() throws Exception {
        Dev first = new Dev(0).serving();
        first.like("ann");
        Signals.interruptGroup(first.process.pid());
        first.process.waitFor();
        assertThat(first.servers).hasSize(2).noneMatch(DevIT::isRunning);

        // With no timer and no Redis, only the flush at Ctrl-C can have kept the like.
        Folders.delete(folder.resolve("my data/redis"));
        Dev second = new Dev(0).serving();
        assertThat(second.count()).isEqualTo(1);
        second.like("bob");

        assertThat(new Dev(0).refusal()).contains("another plaudit dev is using");

        second.process.destroyForcibly().waitFor();
        assertThat(second.servers).hasSize(2).allMatch(DevIT::isRunning);
        Dev third = new Dev(0).serving();
        assertThat(third.count()).isEqualTo(2);
        assertThat(second.servers).noneMatch(DevIT::isRunning);
    }

    @Test
    void anEphemeralRunLeavesNothingBehindAndClearsAwayOneThatWasKilled() throws Exception {
        Dev killed = new Dev(0, "--ephemeral").serving();
        killed.process.destroyForcibly().waitFor();

        Dev next = new Dev(0, "--ephemeral").serving();
        assertThat(killed.servers).hasSize(2).noneMatch(DevIT::isRunning);
        assertThat(folder).isDirectoryContaining(EPHEMERAL);
        next.process.destroy();
        next.process.waitFor();
        assertThat(next.servers).hasSize(2).noneMatch(DevIT::isRunning);
        assertThat(folder).isDirectoryNotContaining(EPHEMERAL);
    }

    @Test
    void aPortInUseIsReportedBeforeAnyServerStarts() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(new Dev(taken.getLocalPort()).refusal())
                    .contains("port " + taken.getLocalPort(), "PLAUDIT_HTTP_PORT")
                    .doesNotContain("Starting");
        }
    }

    /** An orphan that has ended may stay listed, but without its arguments. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().arguments().isPresent();
    }

    private final class Dev {
        private final Path output = Files.createTempFile(folder, "dev", ".log");
        private final Process process;
        private List<ProcessHandle> servers = List.of();
        private String resource = "";

        Dev(int port) throws IOException {
            this(port, "--data=my data");
        }

        Dev(int port, String data) throws IOException {
            Path config = Files.writeString(folder.resolve("plaudit.yaml"), """
                    http: {port: %d}
                    flush: {interval: 1h}
                    redis: {mode: cluster, url: "redis://127.0.0.1:1"}
                    """.formatted(port));
            // As a terminal starts it: in a group of its own, and heeding SIGINT even if this JVM was told not to.
            List<String> command = new ArrayList<>(List.of("perl", "-e", "$SIG{INT} = 'DEFAULT'; setpgrp; exec @ARGV"));
            command.addAll(List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1"));
            command.addAll(List.of(
                    "-Djava.io.tmpdir=" + folder,
                    "-jar",
                    Path.of("target/plaudit.jar").toAbsolutePath().toString()));
            command.addAll(List.of("dev", data, "--config", config.toString()));
            process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            started.add(process.toHandle());
        }

        Dev serving() throws IOException {
            await().atMost(Duration.ofMinutes(3))
                    .until(() ->
                            !process.isAlive() || ADDRESS.matcher(printed()).find());
            servers = process.children().toList();
            started.addAll(servers);
            Matcher address = ADDRESS.matcher(printed());
            assertThat(address.find()).withFailMessage(printed()).isTrue();
            resource = address.group(1) + "/v1/resources/article/42";
            return this;
        }

        String refusal() throws IOException, InterruptedException {
            assertThat(process.waitFor()).isEqualTo(2);
            return printed();
        }

        void like(String user) throws IOException, InterruptedException {
            assertThat(call("PUT", "/likes/" + user).getBoolean("changed")).isTrue();
        }

        long count() throws IOException, InterruptedException {
            return call("GET", "").getLong("count");
        }

        private JsonObject call(String method, String path) throws IOException, InterruptedException {
            HttpRequest request = HttpRequest.newBuilder(URI.create(resource + path))
                    .method(method, HttpRequest.BodyPublishers.noBody())
                    .build();
            HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).withFailMessage(response.body()).isEqualTo(200);
            return new JsonObject(response.body());
        }

        private String printed() throws IOException {
            return Files.readString(output);
        }
    }
}
