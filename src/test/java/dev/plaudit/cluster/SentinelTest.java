package dev.plaudit.cluster;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.RedisAdmin;
import dev.plaudit.testing.RedisGroup;
import dev.plaudit.testing.RedisSentinels;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.Signals;
import dev.plaudit.testing.TestService;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SentinelTest {
    private static final String SENTINEL = "redis: {mode: sentinel}";

    /** These fail over only when told to. */
    @AutoClose
    private static final RedisSentinels REDIS = new RedisSentinels(Duration.ofMinutes(2));

    @Test
    void likesGoOnWhenThePrimaryAndASentinelFreezeAndNoDurableOneIsLost() throws Exception {
        try (RedisSentinels redis = new RedisSentinels(Duration.ofMinutes(2));
                TestService service = start(SENTINEL, redis);
                Traffic traffic = new Traffic(service.api(), "post", "?durable=true")) {
            traffic.awaitRound();
            RedisServer primary = redis.primaryOf(0);
            RedisServer replica = redis.replicaOf(primary);

            Signals.freeze(primary);
            Signals.freeze(redis.sentinels().get(0));
            redis.sentinels().stream()
                    .skip(1)
                    .forEach(sentinel ->
                            RedisAdmin.send(sentinel, "SENTINEL", "SET", "mymaster", "down-after-milliseconds", 1500));
            awaiting("the failover")
                    .until(() -> RedisAdmin.info(replica, "role").equals("master"));
            traffic.awaitRound();

            // Both come back believing in the old order of things.
            Signals.thaw(primary);
            Signals.thaw(redis.sentinels().get(0));
            traffic.awaitRound();

            traffic.stopAndCheck();
            assertThat(service.metric("plaudit_recoveries_total")).isPositive();
        }
    }

    @Test
    void aReplicaAnswersOnlyReadsThatNeedNotBeFresh() {
        try (TestService service = start(SENTINEL + "\n" + Replicas.WITHOUT_COPY, REDIS)) {
            REDIS.withoutInfo(() -> Replicas.answerOnlyReadsThatNeedNotBeFresh(REDIS, service));
        }
    }

    @Test
    void aMasterNameThatTheSentinelsDoNotKnowStopsTheStart() {
        assertThatThrownBy(() -> start("redis: {mode: sentinel, masterName: other}", REDIS))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("redis.masterName");
    }

    @Test
    void sentinelsWithoutTheModeStopTheStart() {
        String sentinel = REDIS.sentinels().get(0).url();

        assertThatThrownBy(() -> TestService.start("", sentinel, SharedServers.newDatabase()))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("redis.mode");
    }

    @Test
    void aReplicaIsNotTakenForThePrimary() {
        String replica = REDIS.replicaOf(REDIS.primaryOf(0)).url();

        assertThatThrownBy(() -> TestService.start("", replica, SharedServers.newDatabase()))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("is a replica");
    }

    private static TestService start(String yaml, RedisGroup redis) {
        return TestService.start(yaml, redis.url(), SharedServers.newDatabase());
    }
}
