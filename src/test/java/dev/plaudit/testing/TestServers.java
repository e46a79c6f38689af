package dev.plaudit.testing;

import dev.plaudit.internal.tools.devserver.Folders;
import dev.plaudit.internal.tools.devserver.LocalServer;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.RedisServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Running servers for a test that must have its own, to kill, freeze or restart. Close each when done; at the latest
 * it goes, with its folder, when the JVM exits.
 */
public final class TestServers {
    /** Small and quick. A commit still survives a killed server, though not a power cut. */
    static final List<String> QUICK_MYSQL = List.of(
            "--innodb-buffer-pool-size=64M",
            "--innodb-flush-log-at-trx-commit=2",
            "--innodb-file-per-table=OFF",
            "--skip-log-bin",
            "--performance-schema=OFF",
            "--max-connections=500");

    private TestServers() {}

    public static RedisServer redis(String... options) {
        return started(new RedisServer(newFolder(), options));
    }

    /** A sentinel takes its settings from a file, which it then rewrites. */
    public static RedisServer sentinel(String settings) {
        Path folder = newFolder();
        try {
            Files.writeString(folder.resolve("redis.conf"), settings);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return started(new RedisServer(folder, "--sentinel"));
    }

    public static MySqlServer mysql(String... options) {
        String[] all = Stream.concat(QUICK_MYSQL.stream(), Stream.of(options)).toArray(String[]::new);
        return started(new MySqlServer(newFolder(), all));
    }

    static <S extends LocalServer> S started(S server) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(server)));
        server.start();
        return server;
    }

    static Path newFolder() {
        try {
            return Files.createTempDirectory("plaudit-test-");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void discard(LocalServer server) {
        server.kill();
        try {
            Folders.delete(server.folder());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
