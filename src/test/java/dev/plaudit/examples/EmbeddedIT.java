package dev.plaudit.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.Plaudit;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestService;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedIT {
    @Test
    void anApplicationRunsPlauditFromTheLibraryJarAndFlushesWhenItStops(@TempDir Path folder)
            throws IOException, SQLException {
        assertThat(Plaudit.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .getPath())
                .matches(".*/plaudit-[^/]+\\.jar");
        String database = SharedServers.newDatabase();
        Map<String, String> environment = new HashMap<>(TestService.environment(SharedServers.redisUrl(), database));
        environment.put("PLAUDIT_FLUSH_INTERVAL", "1h");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

        try (Example application = new Example(
                folder,
                environment,
                java,
                "-cp",
                System.getProperty("java.class.path"),
                "examples/java/Embedded.java")) {
            application.awaitOutput("Liked. The count is 1", "Change: like article/42 by java-user");
        }
        try (Connection connection = SharedServers.connect(database);
                Statement statement = connection.createStatement();
                ResultSet likes = statement.executeQuery("SELECT 1 FROM plaudit_likes")) {
            assertThat(likes.next()).isTrue();
        }
    }
}
