package dev.plaudit.internal.tools.telemetry;

import static dev.plaudit.testing.Patiently.awaiting;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.plaudit.testing.NodeProcess;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TelemetryIT {
    @Test
    void theJarLogsJsonAndSendsItsLastSpansWhereTheVariablesSay(@TempDir Path folder) throws IOException {
        List<String> exports = new CopyOnWriteArrayList<>();
        HttpServer collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        collector.createContext("/v1/traces", exchange -> {
            exports.add(new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        collector.start();
        Map<String, String> environment =
                new HashMap<>(TestService.environment(SharedServers.redisUrl(), SharedServers.newDatabase()));
        environment.putAll(Map.of(
                "PLAUDIT_LOGGING_FORMAT", "json",
                "PLAUDIT_LOGGING_ACCESS", "true",
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                        "http://127.0.0.1:" + collector.getAddress().getPort(),
                "OTEL_RESOURCE_ATTRIBUTES", "team=web,service.name=our-likes",
                "OTEL_BSP_SCHEDULE_DELAY", "600000"));

        try (NodeProcess node = new NodeProcess(environment, folder.resolve("node.log"))) {
            node.launch();
            node.awaitReady();
            node.api()
                    .call("PUT", "/v1/resources/post/1/likes/ann", null, "X-Request-Id", "our-request")
                    .ok();
            awaiting("the line is written").until(() -> node.output().contains("our-request"));
            node.terminate();

            assertThat(node.output().lines().map(JsonObject::new))
                    .allMatch(line -> line.fieldNames().containsAll(List.of("time", "level", "logger", "message")))
                    .filteredOn(line -> "our-request".equals(line.getString("requestId")))
                    .singleElement()
                    .matches(line -> line.getValue("status").equals(200));
            assertThat(String.join("", exports))
                    .contains("our-likes", "our-request", "redis commit")
                    .doesNotContain("/health");
        } finally {
            collector.stop(0);
        }
    }
}
