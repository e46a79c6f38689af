package dev.plaudit.internal.persistence;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.StoreAccess;
import dev.plaudit.testing.TcpProxy;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL is alive and does not answer: it waits for a lock, runs a slow query, or the connections have gone silent. */
class MySqlStallTest {
    @AutoClose
    private static final MySqlServer MYSQL = TestServers.mysql();

    private static final AtomicInteger DATABASES = new AtomicInteger();

    @AutoClose
    private final Logs logs = new Logs();

    @AutoClose
    private final TcpProxy proxy = new TcpProxy(MYSQL.port());

    private TestService service;
    private Client api;

    @BeforeEach
    void start() throws SQLException {
        String name = "stall_" + DATABASES.incrementAndGet();
        try (Connection admin = SharedServers.connect(MYSQL.url())) {
            admin.createStatement().execute("CREATE DATABASE " + name);
        }
        service = TestService.start(
                "", SharedServers.redisUrl(), proxy.url(MYSQL.url().replaceFirst("[^/]+$", name)));
        api = service.api();
        api.likeDurably("post", "1", "first");
    }

    @AfterEach
    void stop() {
        service.close();
    }

    /** The limit is under the 25 s after which any statement is given up, and leaves room for a busy machine. */
    @Test
    void silentConnectionsAreReplacedLongBeforeTheyTimeOut() {
        Crowd.together(8, n -> api.likeDurably("post", "cold-" + n, "a"));

        proxy.silenceOpenConnections();

        awaiting("a durable like").atMost(Duration.ofSeconds(20)).until(() -> durableLike("second") == 200);
        assertThat(service.number("SELECT COUNT(*) FROM plaudit_likes")).isEqualTo(10);
    }

    @Test
    void connectionsThatWentSilentWhileOpeningAreReplacedToo() {
        proxy.hold();
        awaiting("the outage")
                .until(() -> api.get("/health/ready").getString("mysql").equals("down"));
        assertThat(durableLike("second")).isEqualTo(503);
        proxy.silenceOpenConnections();
        proxy.release();

        awaiting("a durable like").atMost(Duration.ofSeconds(18)).until(() -> durableLike("second") == 200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "LOCK TABLES plaudit_likes WRITE",
                "LOCK TABLES plaudit_partitions WRITE",
                "FLUSH TABLES WITH READ LOCK"
            })
    void aLockIsReportedAsBusyInTheServersWords(String lock) {
        try (MySqlLock held = service.lock(lock)) {
            // More than a pool has connections for.
            assertThat(Crowd.together(12, n -> api.call("PUT", Client.likePath("post", "" + n, "b") + "?durable=true")))
                    .allMatch(reply -> reply.status() == 503)
                    .noneMatch(reply -> reply.text().contains("MySQL is unavailable"));

            assertBusy("Waiting for");
        }
        awaiting("a durable like").until(() -> durableLike("second") == 200);
        assertThat(logs.containing("is unavailable")).isEmpty();
    }

    @Test
    void aSlowQueryIsReportedAsBusyAndLeftToFinish() {
        StoreAccess stores = new StoreAccess(service.vertx(), service.settings());

        long result =
                stores.run(() -> stores.database().read(session -> session.number(Sql.of("SELECT 1 + SLEEP(5)"))));

        assertThat(result).isEqualTo(1);
        assertThat(logs.containing("(busy)")).anyMatch(line -> line.contains("User sleep"));
        assertThat(logs.containing("is unavailable")).isEmpty();
    }

    private void assertBusy(String serverWords) {
        awaiting("the status")
                .untilAsserted(
                        () -> assertThat(service.problems("busy")).anyMatch(detail -> detail.contains(serverWords)));
        assertThat(api.get("/v1/status").getString("mysql")).isEqualTo("busy");
        assertThat(service.failures("mysql", "busy")).isPositive();
        assertThat(logs.containing(serverWords)).isNotEmpty();
    }

    private int durableLike(String user) {
        return api.call("PUT", Client.likePath("post", "1", user) + "?durable=true")
                .status();
    }
}
