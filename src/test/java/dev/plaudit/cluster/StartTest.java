package dev.plaudit.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.Node;
import dev.plaudit.config.Server;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.migration.Migrations;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TcpProxy;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.net.URI;
import java.sql.Connection;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartTest {
    @Test
    void nodesThatStartAtOnceOnAnEmptyDatabaseBecomeOneService() throws Exception {
        Settings settings = Settings.parse(
                "{types: {post: {guests: true}}, auth: {apiKeys: [a-key-for-the-start-test]}}",
                TestService.environment(SharedServers.redisUrl(), SharedServers.newDatabase()));
        Callable<Node> start = () -> Node.start(settings);
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<Node>> started = threads.invokeAll(List.of(start, start));
        threads.shutdown();

        try (Node first = started.get(0).get();
                Node second = started.get(1).get()) {
            JsonObject guest =
                    new Client(first.port(), null).call("POST", "/v1/guests").ok();
            new Client(second.port(), guest.getString("token")).like("post", "1", guest.getString("user"));

            Client backend = new Client(first.port(), "a-key-for-the-start-test");
            assertThat(backend.count("post", "1")).isEqualTo(1);
            assertThat(backend.events("")).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nodesThatStartMomentsApartAllFindTheirTables(boolean besideAnApplication) throws Exception {
        String url = SharedServers.newDatabase();
        if (besideAnApplication) {
            try (Connection connection = SharedServers.connect(url)) {
                connection.createStatement().execute("CREATE TABLE article (id INT PRIMARY KEY)");
            }
        }
        ScheduledExecutorService threads = Executors.newScheduledThreadPool(12);
        Settings settings = Settings.parse("", TestService.environment(SharedServers.redisUrl(), url));
        Callable<Boolean> migrate = () -> {
            Migrations.run(settings.mysql(), false);
            return true;
        };
        List<Future<Boolean>> runs = IntStream.range(0, 12)
                .<Future<Boolean>>mapToObj(node -> threads.schedule(migrate, node, TimeUnit.MILLISECONDS))
                .toList();
        threads.shutdown();

        assertThat(runs).allSatisfy(run -> assertThat(run).succeedsWithin(Duration.ofMinutes(1)));
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aNodeStartsThoughItsConnectionGoesSilentWhileItChecksTheTables() {
        String url = SharedServers.newDatabase();
        try (TcpProxy link = new TcpProxy(URI.create(url).getPort())) {
            Settings settings = Settings.parse("", TestService.environment(SharedServers.redisUrl(), link.url(url)));
            link.silenceNextToCarry("information_schema.schemata");

            try (Node node = Node.start(settings)) {
                assertThat(link.hasSilentConnection()).isTrue();
                Client api = new Client(node.port(), null);
                api.likeDurably("post", "1", "ann");
                assertThat(api.count("post", "1")).isEqualTo(1);
            }
        }
    }

    @Test
    void aNodeStartsForAUserWhoCannotWriteAtPresent() {
        try (TestService service = TestService.start("")) {
            service.api().likeDurably("post", "1", "ann");
            Server server = service.settings().mysql().server();
            String reader = "reader_" + server.database();
            service.sql("CREATE USER " + reader + " IDENTIFIED BY 'reads'");
            service.sql("GRANT SELECT ON " + server.database() + ".* TO " + reader);
            Map<String, String> readOnly = new HashMap<>(service.environment());
            readOnly.put(
                    "PLAUDIT_MYSQL_URL", "mysql://" + reader + ":reads@" + server.address() + "/" + server.database());

            try (Node node = Node.start(Settings.parse("", readOnly))) {
                assertThat(new Client(node.port(), null)
                                .like("post", "1", "bob")
                                .getLong("count"))
                        .isEqualTo(2);
            }
        }
    }
}
