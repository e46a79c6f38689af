package dev.plaudit.internal.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.Node;
import dev.plaudit.config.Settings;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestService;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case is a JVM with a small heap and without -XX:+ExitOnOutOfMemoryError. */
class OutOfMemoryTest {
    @TempDir
    Path folder;

    private Process process;

    @AfterEach
    void kill() {
        process.destroyForcibly();
    }

    @ParameterizedTest
    @ValueSource(strings = {"fill-the-heap", "fail-on-an-event-loop"})
    void serveExits(String how) throws Exception {
        start(how);
        await().atMost(Duration.ofMinutes(2)).until(() -> !process.isAlive() || output().contains("is listening"));

        process.getOutputStream().close();

        assertThat(process.waitFor(60, TimeUnit.SECONDS)).as(output()).isTrue();
        assertThat(process.exitValue()).as(output()).isEqualTo(OutOfMemoryExit.STATUS);
        assertThat(output()).contains("is listening", "out of memory");
    }

    @Test
    void anApplicationThatEmbedsPlauditIsLeftRunning() throws Exception {
        start("embed");

        assertThat(process.waitFor(2, TimeUnit.MINUTES)).as(output()).isTrue();
        assertThat(output()).contains("OutOfMemoryError", "still running");
        assertThat(process.exitValue()).isZero();
    }

    private void start(String how) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-Xmx96m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        MemoryWaster.class.getName(),
                        how)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        command.environment().putAll(TestService.environment(SharedServers.redisUrl(), SharedServers.newDatabase()));
        process = command.start();
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }

    /** Runs Plaudit, and runs out of memory beside it. */
    static final class MemoryWaster {
        private static final List<byte[]> held = new ArrayList<>(100_000);

        public static void main(String[] args) throws Exception {
            if (args[0].equals("embed")) {
                failOnAnEventLoop(
                        Node.start(Settings.load(null, System.getenv())).vertx());
                System.out.println("still running");
                System.exit(0);
            }
            new Thread(() -> Main.main(new String[] {"serve"})).start();
            System.in.readAllBytes();
            if (args[0].equals("fill-the-heap")) {
                fillTheHeap();
            } else {
                failOnAnEventLoop(Vertx.vertx());
            }
            Thread.currentThread().join();
        }

        private static void fillTheHeap() {
            try {
                while (true) {
                    held.add(new byte[10_000]);
                }
            } catch (OutOfMemoryError swallowed) {
                // As a library that catches everything does.
            }
        }

        /** The heap is as free afterwards as before. */
        private static void failOnAnEventLoop(Vertx vertx) throws InterruptedException {
            CountDownLatch passed = new CountDownLatch(1);
            io.vertx.core.Context context = vertx.getOrCreateContext();
            context.runOnContext(first -> held.add(new byte[1 << 30]));
            context.runOnContext(second -> passed.countDown());
            passed.await();
        }
    }
}
