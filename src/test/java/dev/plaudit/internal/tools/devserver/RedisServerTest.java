package dev.plaudit.internal.tools.devserver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisServerTest {
    @TempDir
    Path folder;

    @Test
    void keepsItsPortAndDataThroughACrash() throws IOException {
        try (RedisServer redis = new RedisServer(folder.resolve("with a space"), "--appendonly", "yes")) {
            redis.start();
            send(redis, "SET kept 1");

            redis.kill();
            redis.start();

            assertThat(send(redis, "EXISTS kept")).isEqualTo(":1");
        }
    }

    @Test
    void stopsTheServerThatAKilledParentLeftInItsFolder() throws IOException {
        try (RedisServer leftover = new RedisServer(folder, "--appendonly", "yes");
                RedisServer next = new RedisServer(folder, "--appendonly", "yes")) {
            leftover.startDetached();
            send(leftover, "SET kept 1");

            next.start();

            await().until(() -> !leftover.isRunning());
            assertThat(send(next, "EXISTS kept")).isEqualTo(":1");
        }
    }

    @Test
    void leavesAnotherFoldersServerAloneEvenIfThePidFileNamesIt() throws IOException {
        try (RedisServer original = new RedisServer(folder.resolve("original"));
                RedisServer copy = new RedisServer(folder.resolve("copy"))) {
            original.start();
            Files.writeString(copy.folder().resolve("server.pid"), original.pid() + "\n");

            copy.start();

            assertThat(send(original, "PING")).isEqualTo("+PONG");
        }
    }

    @Test
    void aServerThatCannotStartIsReportedInItsOwnWords() {
        try (RedisServer redis = new RedisServer(folder, "--no-such-option", "1")) {
            assertThatThrownBy(redis::start).hasMessageContainingAll("Redis did not start", "no-such-option");
        }
    }

    private static String send(RedisServer redis, String command) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), redis.port())) {
            socket.getOutputStream().write((command + "\r\nQUIT\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .findFirst()
                    .orElseThrow();
        }
    }
}
