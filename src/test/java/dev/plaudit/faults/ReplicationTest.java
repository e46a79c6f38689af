package dev.plaudit.faults;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.RedisAdmin;
import dev.plaudit.testing.TcpProxy;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Which changes of Redis's role void the cache, and which of them are losses. */
class ReplicationTest {
    @AutoClose
    private final OwnRedisService service = new OwnRedisService("flush: {interval: 1h}");

    @AutoClose
    private final RedisServer replica = TestServers.redis("--repl-diskless-sync-delay", "0");

    @Test
    void aFirstReplicaVoidsNothing() {
        service.api.likeDurably("post", "1", "ann");
        List<List<String>> epochs = epochs();

        attachReplica();
        service.api.likeDurably("post", "1", "bob");
        // A node that connects now sees the new replication id.
        service.nodeOn(service.redis).close();
        service.api.likeDurably("post", "1", "cy");

        assertThat(epochs()).isEqualTo(epochs);
        assertThat(service.node.metric("plaudit_recoveries_total")).isZero();
        assertThat(service.logs.containing("restart")).isEmpty();
        assertThat(service.node.problems("away")).isEmpty();
    }

    @Test
    void aDemotedPrimaryServesNoOldCountAsFresh() {
        service.api.likeDurably("post", "1", "ann");
        attachReplica();
        assertThat(service.api.count("post", "1")).isEqualTo(1);

        try (TcpProxy neverAnswers = new TcpProxy(replica.port())) {
            neverAnswers.hold();
            RedisAdmin.send(replica, "REPLICAOF", "NO", "ONE");
            service.send("REPLICAOF", "127.0.0.1", neverAnswers.port());
            try (TestService other = service.nodeOn(replica)) {
                other.api().like("post", "1", "bob");

                assertThat(Stream.of(
                                "/v1/resources/post/1",
                                "/v1/resources/post?id=1&viewer=bob",
                                "/v1/resources/post/1/likes"))
                        .map(path -> service.api.call("GET", path))
                        .allMatch(
                                reply -> reply.status() == 503 || !reply.json().getBoolean("fresh", true));
            }
        }

        service.link.redirect(replica.port());
        awaiting("the new primary's count")
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(service.api.count("post", "1")).isEqualTo(2));
    }

    @Test
    void changesThatAreKnownToBeGoneAreReportedAsLost() {
        service.api.likeDurably("post", "1", "durable");
        try (MySqlLock held = service.node.holdFlush()) {
            service.api.like("post", "1", "unflushed");
            service.send("DEL", service.key("1", "journal"));
        }

        service.assertLikers("1", "durable");
        assertLossIsReported();
    }

    @Test
    void anEmptiedRedisIsReportedAsALoss() {
        service.api.like("post", "1", "unflushed");

        service.send("FLUSHALL");

        service.assertLikers("1");
        assertLossIsReported();
    }

    @Test
    void aRestartThatKeepsTheJournalIsNoLoss() {
        service.api.likeDurably("post", "1", "durable");
        try (MySqlLock held = service.node.holdFlush()) {
            service.api.like("post", "1", "unflushed");
            service.send("SAVE");
            service.redis.kill();
        }
        service.redis.start();

        service.assertLikers("1", "durable", "unflushed");
        assertThat(service.node.metric("plaudit_recoveries_total")).isPositive();
        assertThat(service.node.metric("plaudit_data_losses_total")).isZero();
        assertThat(service.node.problems("away")).noneMatch(detail -> detail.contains("lost"));
    }

    private void assertLossIsReported() {
        assertThat(service.logs.containing("lost")).isNotEmpty();
        assertThat(service.node.metric("plaudit_data_losses_total")).isPositive();
        assertThat(service.node.problems("away")).anyMatch(detail -> detail.contains("lost"));
        awaiting("the loss to reach MySQL, where every node's status reads it")
                .until(() -> service.api.get("/v1/status").getString("lastLoss") != null);
    }

    private void attachReplica() {
        RedisAdmin.send(replica, "REPLICAOF", "127.0.0.1", service.redis.port());
        awaiting("the replica")
                .until(() -> RedisAdmin.info(replica, "master_link_status").equals("up"));
    }

    private List<List<String>> epochs() {
        return service.node.sql("SELECT epoch FROM plaudit_partitions ORDER BY partition_no");
    }
}
