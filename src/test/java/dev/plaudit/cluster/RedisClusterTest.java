package dev.plaudit.cluster;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.RedisAdmin;
import dev.plaudit.testing.RedisCluster;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RedisClusterTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    @AutoClose
    private static final RedisCluster REDIS = new RedisCluster(TIMEOUT);

    @Test
    void slotsMoveUnderLoadAndNoLikeFailsOrIsLost() throws Exception {
        try (TestService service = start();
                Traffic traffic = new Traffic(service.api(), "post", "")) {
            for (int partition = 0; partition < 3; partition++) {
                traffic.awaitRound();
                RedisServer from = REDIS.primaryOf(partition);
                long before = turnedAway(from);
                REDIS.move(partition, () -> awaiting("ASK or TRYAGAIN").until(() -> turnedAway(from) > before + 3));
                assertThat(REDIS.primaryOf(partition)).isNotSameAs(from);
            }
            traffic.awaitRound();

            assertThat(traffic.stopAndCheck()).isEmpty();
        }
    }

    @Test
    void likesGoOnWhenAPrimaryDiesAndNoDurableOneIsLost() throws Exception {
        try (TestService service = start();
                Traffic traffic = new Traffic(service.api(), "post", "?durable=true")) {
            traffic.awaitRound();
            RedisServer primary = REDIS.primaryOf(0);
            RedisServer replica = REDIS.replicaOf(primary);

            setNodeTimeout(Duration.ofSeconds(2));
            primary.kill();
            awaiting("the failover")
                    .until(() -> RedisAdmin.info(replica, "role").equals("master"));
            setNodeTimeout(TIMEOUT);
            traffic.awaitRound();

            REDIS.rejoin(primary);
            REDIS.settle();
            traffic.awaitRound();

            traffic.stopAndCheck();
            assertThat(service.metric("plaudit_recoveries_total")).isPositive();
        }
    }

    @Test
    void aReplicaAnswersOnlyReadsThatNeedNotBeFresh() {
        try (TestService service = start(Replicas.WITHOUT_COPY)) {
            Replicas.answerOnlyReadsThatNeedNotBeFresh(REDIS, service);
        }
    }

    @Test
    void listsAndAdminCallsSpanTheShards() {
        try (TestService service = start()) {
            Client api = service.api();
            api.batch(IntStream.range(0, 60)
                    .mapToObj(n -> Client.op("like", "post", "p" + n, "ann", "owner", "olga"))
                    .toList());
            api.call("PUT", "/v1/users/bob/profile", JsonObject.of("name", "Bob"))
                    .ok();

            assertThat(api.admin("POST", "/users/ann/merge", JsonObject.of("into", "bob"), "moved"))
                    .isEqualTo(60);
            assertThat(api.get("/v1/resources/post/p7/likes").encode()).contains("\"Bob\"");
            assertThat(api.user("olga").getLong("received")).isEqualTo(60);
            assertThat(api.call("POST", "/v1/admin/warm", JsonObject.of("top", 60))
                            .ok()
                            .getLong("warmed"))
                    .isEqualTo(60);
            assertThat(api.admin("DELETE", "/users/bob", null, "removed")).isEqualTo(60);
            assertThat(api.verify(false)).isEmpty();
        }
    }

    @Test
    void aClusterNodeWithoutTheModeStopsTheStart() {
        String node = REDIS.primaryOf(0).url();

        assertThatThrownBy(() -> TestService.start("", node, SharedServers.newDatabase()))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("redis.mode");
    }

    /** It is told of one primary, the one that dies, and finds the rest. */
    private static TestService start(String... moreSettings) {
        return TestService.start(
                "redis: {mode: cluster}\n" + String.join("\n", moreSettings),
                REDIS.primaryOf(0).url(),
                SharedServers.newDatabase());
    }

    private static void setNodeTimeout(Duration timeout) {
        REDIS.servers().stream()
                .filter(RedisServer::isRunning)
                .forEach(
                        server -> RedisAdmin.send(server, "CONFIG", "SET", "cluster-node-timeout", timeout.toMillis()));
    }

    private static long turnedAway(RedisServer server) {
        return RedisAdmin.number(server, "errorstat_ASK") + RedisAdmin.number(server, "errorstat_TRYAGAIN");
    }
}
