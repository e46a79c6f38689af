package dev.plaudit.internal.tools.devserver.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchPathTest {
    @Test
    void aClientIsNamedByItsFullPathUnlessItIsOnPath(@TempDir Path home) throws IOException {
        SearchPath path = new SearchPath(
                Map.of("HOME", home.toString(), "PATH", home.resolve("bin").toString()));
        assertThat(path.shellWord("redis-cli", "valkey-cli")).isEqualTo("redis-cli");

        Path installed = executable(path.cache(ServerProduct.REDIS).resolve("bin/redis-cli"));
        assertThat(path.shellWord("redis-cli", "valkey-cli")).isEqualTo(installed.toString());

        executable(home.resolve("bin/valkey-cli"));
        assertThat(path.shellWord("redis-cli", "valkey-cli")).isEqualTo("valkey-cli");
    }

    private static Path executable(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.createFile(
                file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
}
