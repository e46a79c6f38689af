package dev.plaudit.internal.tools.devserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.install.ServerProduct;
import dev.plaudit.testing.SharedServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MySqlServerTest {
    @TempDir
    Path folder;

    @Test
    void keepsItsAddressAndDataThroughACrashInAFolderTooLongForASocket() throws IOException, SQLException {
        try (MySqlServer mysql = new MySqlServer(folder.resolve("it's a long name ".repeat(8) + "a:b"))) {
            Path interrupted = Files.createDirectory(mysql.folder().resolve("unfinished-1"));
            Files.writeString(interrupted.resolve("ibdata1"), "half");
            mysql.start();
            String url = mysql.url();
            try (Connection connection = SharedServers.connect(url);
                    Statement sql = connection.createStatement()) {
                sql.execute("CREATE TABLE kept AS SELECT 1 AS n");
            }

            mysql.kill();
            mysql.start();

            try (Connection connection = SharedServers.connect(url);
                    Statement sql = connection.createStatement()) {
                assertThat(sql.executeQuery("SELECT n FROM kept").next()).isTrue();
            }
            assertThat(interrupted).doesNotExist();
            assertThat(mysql.dataProduct()).contains(mysql.program().product());
        }
    }

    @Test
    void dataBelongsToTheProductThatMadeIt() throws IOException {
        Files.createDirectories(folder.resolve("a/mariadb-data"));
        Files.createDirectories(folder.resolve("b/mysql-data"));

        assertThat(new MySqlServer(folder.resolve("a")).dataProduct()).contains(ServerProduct.MARIADB);
        assertThat(new MySqlServer(folder.resolve("b")).dataProduct()).contains(ServerProduct.MYSQL);
        assertThat(new MySqlServer(folder.resolve("c")).dataProduct()).isEmpty();
    }
}
