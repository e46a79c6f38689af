package dev.plaudit.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Programs;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestService;
import io.netty.util.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Builds and runs examples/spring-boot against the installed library. */
class SpringBootCheck {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"3.5.16", "4.2.0"})
    void theExampleLikesServesPlauditsRoutesAndFlushesWhenItStops(String boot) throws IOException, SQLException {
        build(boot);
        String database = SharedServers.newDatabase();
        Client application = new Client(Ports.free(), null);
        Client plaudit = new Client(Ports.free(), null);
        Map<String, String> environment = new HashMap<>(TestService.environment(SharedServers.redisUrl(), database));
        environment.putAll(Map.of(
                "SERVER_PORT", Integer.toString(application.port()),
                "PLAUDIT_HTTP_PORT", Integer.toString(plaudit.port()),
                "PLAUDIT_FLUSH_INTERVAL", "1h"));

        try (Daemon running = new Daemon(
                folder.resolve("log"),
                environment,
                List.of(
                        Programs.ofJdk("java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        folder.resolve("target/application-1.jar").toString()))) {
            running.awaitThat("it starts", () -> running.output().contains("Started Application"));

            assertThat(application.call("PUT", "/articles/42/likes/ann").text()).isEqualTo("1");
            assertThat(plaudit.count("article", "42")).isEqualTo(1);
            assertThat(List.of("/metrics", "/openapi.json", "/widget.js", "/assets/swagger-ui.css"))
                    .map(path -> plaudit.call("GET", path).status())
                    .containsOnly(200);
            running.stopJava();
            assertThat(running.output()).doesNotContain("ERROR");
        }
        try (Connection connection = SharedServers.connect(database);
                Statement statement = connection.createStatement();
                ResultSet likes = statement.executeQuery("SELECT 1 FROM plaudit_likes")) {
            assertThat(likes.next()).isTrue();
        }
    }

    private void build(String boot) throws IOException {
        Path example = Path.of("examples/spring-boot").toAbsolutePath();
        String pom = Files.readString(example.resolve("pom.xml"));
        assertThat(pom)
                .contains("<netty.version>"
                        + Version.identify().get("netty-common").artifactVersion());
        Files.writeString(folder.resolve("pom.xml"), pom.replace("3.5.16", boot));
        Programs.run(folder, "cp", "-r", example.resolve("src"), ".");
        Programs.run(folder, "mvn", "-B", "-q", "package", "-Dmaven.test.skip");
    }
}
