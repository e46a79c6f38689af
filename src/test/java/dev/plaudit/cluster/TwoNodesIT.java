package dev.plaudit.cluster;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.Node;
import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.NodeProcess;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.Signals;
import dev.plaudit.testing.TestService;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.Message;
import io.vertx.core.internal.VertxInternal;
import io.vertx.core.json.JsonObject;
import io.vertx.core.spi.cluster.ClusterManager;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two nodes on one event bus: one in this JVM, to listen on the bus, and the jar, to send signals to. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TwoNodesIT {
    private static final Set<String> HEARD = ConcurrentHashMap.newKeySet();
    private static final AtomicInteger PROBES = new AtomicInteger();

    private static String mysqlUrl;
    private static Client here;

    @AutoClose
    private static Node local;

    @AutoClose
    private static NodeProcess other;

    /** With no timer, only a waiter or a shutdown flushes. */
    @BeforeAll
    static void startBoth() {
        mysqlUrl = SharedServers.newDatabase();
        Map<String, String> shared = new HashMap<>(TestService.environment(SharedServers.redisUrl(), mysqlUrl));
        shared.put("PLAUDIT_FLUSH_INTERVAL", "1h");
        List<Map<String, String>> each = NodeProcess.clusterOfTwo(shared);
        other = new NodeProcess(each.get(0), Path.of("target", "two-nodes.log"));
        other.launch();
        local = Node.start(Settings.parse("", each.get(1)));
        here = new Client(local.port(), null);
        local.vertx()
                .eventBus()
                .<JsonObject>consumer(
                        Addresses.CHANGES,
                        message -> HEARD.addAll(Client.strings(Client.objects(message.body(), "changes"), "user")))
                .completion()
                .await();
        other.awaitReady();
        awaitOneBus();
    }

    @Test
    @Order(1)
    void socketsHearOfTheOtherNodesChanges() {
        Watcher onThis = Watcher.of(here, "watched");
        Watcher onOther = Watcher.of(other.api(), "watched");

        // Sockets also re-read every three seconds, which for so many steps would take longer than the wait.
        awaiting("forty changes, each heard on both nodes").until(() -> {
            long count = onThis.count();
            if (count == onOther.count() && count < 40) {
                (count % 2 == 0 ? here : other.api()).like("post", "watched", "u" + count);
            }
            return count == 40 && onOther.count() == 40;
        });
    }

    @Test
    @Order(2)
    void aBusConsumerHearsOfTheOtherNodesChangesAndEitherNodeAnswersRequests() {
        other.api().like("post", "told", "ann");
        awaiting("the change").until(() -> HEARD.contains("ann"));

        // Requests go round the nodes.
        for (int n = 0; n < 4; n++) {
            JsonObject like = JsonObject.of("type", "post", "id", "told", "user", "u" + n);
            Message<JsonObject> reply = local.vertx()
                    .eventBus()
                    .<JsonObject>request(Addresses.LIKES, like, new DeliveryOptions().addHeader("action", "like"))
                    .await();
            assertThat(reply.body().getLong("count")).isEqualTo(n + 2);
        }
    }

    @Test
    @Order(3)
    void sigtermFlushesAndClosesSocketsAndTheRestartFailsNoRequestToTheOtherNode() throws Exception {
        Watcher watcher = Watcher.of(other.api(), "last");
        try (Traffic traffic = new Traffic(here, "rolling", "")) {
            traffic.awaitRound();
            other.api().like("post", "last", "zoe");
            assertThat(rowsOf("zoe")).isZero();

            other.terminate();
            assertThat(rowsOf("zoe")).isEqualTo(1);
            awaiting("the socket's end").until(() -> watcher.closeCode() != 0);
            assertThat(watcher.closeCode()).isEqualTo(1012);

            other.launch();
            other.awaitReady();
            awaitOneBus();
            traffic.awaitRound();
            assertThat(traffic.stopAndCheck()).isEmpty();
        }
    }

    @Test
    @Order(4)
    void countsStayRightWhileANodeIsFrozenUntilTheBusSplitsAndItJoinsAgain() throws Exception {
        Watcher onThis = Watcher.of(here, "split");
        Watcher onOther = Watcher.of(other.api(), "split");
        other.api().like("post", "split", "ann");
        ClusterManager cluster = ((VertxInternal) local.vertx()).clusterManager();

        Signals.freeze(other.pid());
        try (Traffic traffic = new Traffic(here, "frozen", "")) {
            assertThat(here.like("post", "split", "ann").getBoolean("changed")).isFalse();
            here.like("post", "split", "bob");
            awaiting("this node's socket").until(() -> onThis.count() == 2);
            awaiting("the frozen node is dropped")
                    .until(() -> cluster.getNodes().size() == 1);
            here.like("post", "split", "cy");
            assertThat(traffic.stopAndCheck()).isEmpty();
        } finally {
            Signals.thaw(other.pid());
        }

        awaiting("the other node's socket").until(() -> onOther.count() == 3);
        assertThat(other.api().count("post", "split")).isEqualTo(3);
        awaiting("the nodes meet again").until(() -> cluster.getNodes().size() == 2);
        awaitOneBus();
    }

    /** The bus is best effort, and the nodes may have started apart. */
    private static void awaitOneBus() {
        String probe = "probe-" + PROBES.incrementAndGet();
        awaiting("news from the other node")
                .pollInterval(Duration.ofMillis(200))
                .until(() -> {
                    other.api()
                            .call(
                                    "PUT",
                                    Client.likePath("post", UUID.randomUUID().toString(), probe));
                    return HEARD.contains(probe);
                });
    }

    private static long rowsOf(String user) throws SQLException {
        try (Connection connection = SharedServers.connect(mysqlUrl);
                PreparedStatement query =
                        connection.prepareStatement("SELECT COUNT(*) FROM plaudit_likes WHERE user_id = ?")) {
            query.setString(1, user);
            ResultSet row = query.executeQuery();
            row.next();
            return row.getLong(1);
        }
    }
}
