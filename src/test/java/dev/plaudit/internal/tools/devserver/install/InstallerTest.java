package dev.plaudit.internal.tools.devserver.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The package managers here are scripts on a PATH of their own, so nothing is downloaded. */
class InstallerTest {
    private static final List<ServerProduct> REDIS = List.of(ServerProduct.REDIS);
    private static final List<ServerProduct> EITHER = List.of(ServerProduct.MYSQL, ServerProduct.MARIADB);

    @TempDir
    Path home;

    private SearchPath path;

    @BeforeEach
    void emptyMachine() {
        path = new SearchPath(Map.of("HOME", home.toString(), "PATH", home + "/first/bin:" + home + "/usr/bin"));
    }

    @Test
    void theFirstFolderOnThePathDecidesBetweenMySqlAndMariaDb() throws IOException {
        Path mysql = script("first/bin/mysqld", "echo Ver 8.4.2");
        Path mariadb = script("usr/sbin/mariadbd", "echo Ver 10.11.6-MariaDB");

        assertThat(ServerProgram.find(path, EITHER)).contains(new ServerProgram(ServerProduct.MYSQL, mysql));
        assertThat(ServerProgram.find(path, List.of(ServerProduct.MARIADB)))
                .contains(new ServerProgram(ServerProduct.MARIADB, mariadb));
    }

    @Test
    void anOldRedisIsPassedOverForANewerValkey() throws IOException {
        script("first/bin/redis-server", "echo Redis server v=6.0.16");
        Path valkey = script("usr/bin/valkey-server", "echo Valkey server v=8.1.1");

        assertThat(ServerProgram.find(path, REDIS)).contains(new ServerProgram(ServerProduct.REDIS, valkey));
    }

    @Test
    void condaForgeComesBeforeTheSystemsPackagesAndInstallsIntoTheUsersCache() throws IOException {
        Path cache = home.resolve(".cache/plaudit/redis");
        Path download = script("download/bin/redis-server", "echo Redis server v=8.0.0");
        script("first/bin/apt-get", "exit 1");
        script("usr/bin/conda", """
                echo "$@" > '%s/asked'
                mkdir -p "$5" && cp -Rp '%s' "$5"
                """.formatted(home, download.getParent()));

        assertThat(new Installer(path, REDIS).install().file()).isEqualTo(cache.resolve("bin/redis-server"));
        assertThat(home.resolve("asked")).content().contains("--override-channels -c conda-forge redis-server");
    }

    @Test
    void aFailedInstallGivesTheLineToRun() throws IOException {
        script("usr/bin/brew", "exit 1");

        assertThatThrownBy(() -> new Installer(path, REDIS).install())
                .hasMessageContainingAll("failed", "brew install redis");
    }

    @Test
    void aPackageThatIsTooOldIsReported() throws IOException {
        script("usr/bin/brew", "exit 0");
        script("usr/bin/redis-server", "echo Redis server v=6.0.16");

        assertThatThrownBy(() -> new Installer(path, REDIS).install())
                .hasMessageContainingAll("Redis 7 or newer", "too old");
    }

    @Test
    void withNoPackageManagerItSaysWhatIsMissingAndGivesALineToRun() {
        assertThatThrownBy(() -> new Installer(path, EITHER).install())
                .hasMessageContainingAll("MySQL 8", "MariaDB", "micromamba create", "mysql-server=8.4");
    }

    private Path script(String name, String body) throws IOException {
        Path file = home.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + body);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
