package dev.plaudit.deploy;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.plaudit.internal.tools.devserver.Ports;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.NodeProcess;
import dev.plaudit.testing.Programs;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Receiver;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringCheck {
    private static final Path ALERTS = Path.of("deploy/chart/files/alerts.yaml").toAbsolutePath();
    private static final Path ALERT_TESTS =
            Path.of("deploy/checks/alerts.test.yaml").toAbsolutePath();
    private static final Path DASHBOARD = Path.of("deploy/chart/files/dashboard.json");
    private static final String KEY = "api-key-of-the-monitoring";

    @AutoClose
    private final Receiver receiver = new Receiver((post, response) -> response.end());

    @TempDir
    private Path folder;

    @Test
    void everyAlertPassesItsTests() throws IOException {
        assertThat(Programs.run(folder, "promtool", "test", "rules", ALERT_TESTS))
                .contains("SUCCESS");
        assertThat(read(ALERT_TESTS).findValuesAsText("alertname"))
                .containsAll(read(ALERTS).findValuesAsText("alert"));
    }

    /** An alert's query is run without its threshold. The mirror's table is missing, so that there are failures to show. */
    @Test
    void everyQueryFindsDataInARealPrometheus() throws IOException {
        List<String> queries = Stream.concat(
                        read(ALERTS).findValuesAsText("expr").stream()
                                .map(query -> query.replaceFirst(" (>|==) [\\d.]+$", "")),
                        read(DASHBOARD).findValuesAsText("expr").stream()
                                .map(query -> query.replace("$job", "plaudit")
                                        .replace("$namespace", ".*")
                                        .replace("$instance", ".*")
                                        .replace("$__rate_interval", "1m")))
                .toList();
        Map<String, String> environment =
                new HashMap<>(TestService.environment(SharedServers.redisUrl(), SharedServers.newDatabase()));
        environment.putAll(Map.of(
                "PLAUDIT_AUTH_API_KEYS", KEY,
                "PLAUDIT_TYPES_POST_MIRROR_TABLE", "missing",
                "PLAUDIT_TYPES_POST_MIRROR_COUNT_COLUMN", "likes",
                "PLAUDIT_TYPES_POST_SELF_LIKES", "false"));
        environment.putAll(receiver.variables("notify"));
        Client prometheus = new Client(Ports.free(), null);
        try (NodeProcess node = new NodeProcess(environment, folder.resolve("node.log"));
                Daemon server = startPrometheus(prometheus.port(), node.api().port())) {
            node.launch();
            node.awaitReady();
            server.awaitThat(
                    "Prometheus starts",
                    () -> prometheus.call("GET", "/-/ready").status() == 200);
            Client api = node.api().as(KEY);
            causeAServerError(api, environment.get("PLAUDIT_MYSQL_URL"));

            awaiting("every query has data").pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                use(api);
                assertThat(queries)
                        .hasSizeGreaterThan(40)
                        .filteredOn(query -> !hasData(prometheus, query))
                        .isEmpty();
            });
            assertThat(prometheus.get("/api/v1/rules").encode())
                    .contains("PlauditRedisDown")
                    .doesNotContain("\"health\":\"err\"");
        }
    }

    private static void causeAServerError(Client api, String mysqlUrl) {
        try (MySqlLock held = new MySqlLock(mysqlUrl, "LOCK TABLES plaudit_likes WRITE")) {
            assertThat(api.call("GET", "/v1/users/ann/likes").status()).isEqualTo(503);
        }
    }

    /** Likes, a read, a refused write and a wrong key. The batch makes enough garbage for a collection. */
    private static void use(Client api) {
        api.batch(IntStream.range(0, 1000)
                .mapToObj(n -> Client.op("like", "post", "p" + n % 9, "u" + System.nanoTime()))
                .toList());
        api.likeDurably("post", "1", "ann");
        api.summary("post", "1");
        api.call("PUT", Client.likePath("post", "own", "ann"), JsonObject.of("owner", "ann"));
        api.as("not-a-key").call("GET", "/v1/status");
    }

    private static boolean hasData(Client prometheus, String query) {
        JsonObject data =
                prometheus.get(Client.path("/api/v1/query?query=%s", query)).getJsonObject("data");
        return Client.objects(data, "result").stream()
                .anyMatch(series -> !series.getJsonArray("value").getString(1).equals("NaN"));
    }

    private Daemon startPrometheus(int port, int target) throws IOException {
        Path settings = Files.writeString(folder.resolve("prometheus.yml"), """
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: [%s]
                scrape_configs:
                  - {job_name: plaudit, authorization: {credentials: %s}, static_configs: [{targets: ["127.0.0.1:%d"]}]}
                """.formatted(ALERTS, KEY, target));
        return new Daemon(
                folder.resolve("prometheus.log"),
                Map.of(),
                List.of(
                        "prometheus",
                        "--config.file=" + settings,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=127.0.0.1:" + port));
    }

    private static JsonNode read(Path file) throws IOException {
        return new YAMLMapper().readTree(file.toFile());
    }
}
