package dev.plaudit.internal.persistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.Signals;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Redis goes away, goes back in time, or fills up. */
class RedisFailureTest {
    @AutoClose
    private final Logs logs = new Logs();

    private RedisServer redis;
    private TestService service;
    private Client api;

    private void start(String yaml, String... redisOptions) {
        redis = TestServers.redis(redisOptions);
        service = TestService.start(yaml, redis.url(), SharedServers.newDatabase());
        api = service.api();
    }

    @AfterEach
    void stop() {
        if (service != null) {
            service.close();
        }
        redis.close();
    }

    @Test
    void aFrozenRedisGives503AndIsUsedAgainWhenItThaws() {
        start("");
        api.like("post", "1", "a");
        Signals.freeze(redis);
        assertThat(Crowd.together(20, n -> api.call("PUT", Client.likePath("post", "1", "b"))))
                .allSatisfy(reply -> {
                    assertThat(reply.status()).isEqualTo(503);
                    assertThat(reply.headers().firstValue("Retry-After")).isPresent();
                });
        await().until(() -> api.call("GET", "/health/ready").status() == 503);

        Signals.thaw(redis);
        await().until(() -> api.call("GET", "/health/ready").status() == 200);
        api.flush();
        assertThat(api.like("post", "1", "b").getLong("count")).isEqualTo(2);
        assertThat(logs.containing("Redis is")).hasSize(2);
    }

    @Test
    void anEmptiedRedisLosesOnlyWhatWasNotFlushedAndNoVersionFalls() {
        start("flush: {interval: 1h}");
        api.likeDurably("post", "1", "durable");
        long version;
        try (MySqlLock held = service.holdFlush()) {
            version = api.like("post", "1", "unflushed").getLong("version");
            service.redis("FLUSHALL");
        }

        assertThat(api.summary("post", "1").getLong("version")).isGreaterThan(version);
        assertThat(api.likers("post", "1")).containsExactly("durable");
        assertThat(api.like("post", "1", "durable").getBoolean("changed")).isFalse();
        assertThat(logs.containing("start again from MySQL")).isNotEmpty();
        assertThat(service.metric("plaudit_recoveries_total")).isPositive();
    }

    @Test
    void anOldSnapshotIsNeverServedAndUndoesNothing() {
        start("flush: {interval: 1h}");
        api.likeDurably("post", "1", "a");
        api.like("post", "1", "b");
        service.redis("SAVE");
        api.unlike("post", "1", "b");
        api.likeDurably("post", "1", "c");
        redis.kill();
        redis.start();

        await().pollDelay(Duration.ZERO)
                .until(() -> api.call("GET", "/v1/resources/post/1").status() == 200);
        assertThat(api.likers("post", "1")).containsExactly("a", "c");
        assertThat(api.events("")).hasSize(4);
        assertThat(api.verify(false)).isEmpty();
    }

    @Test
    void aJournalThatSurvivesARestartIsKept() {
        start("flush: {interval: 1h}", "--appendonly", "yes", "--appendfsync", "always");
        api.batch(Crowd.likes("post", "1", List.of("a", "b")));
        redis.kill();
        redis.start();

        api.flush();
        assertThat(api.likers("post", "1")).containsExactly("a", "b");
    }

    @Test
    void aFullRedisRefusesWritesButStillDrains() {
        start("flush: {interval: 1h}", "--maxmemory-policy", "volatile-lru");
        api.batch(Crowd.likes("post", "1", Crowd.users("u", 100)));
        service.redis("CONFIG", "SET", "maxmemory", "1");

        assertThat(api.call("PUT", Client.likePath("post", "1", "late")).json().getString("detail"))
                .isEqualTo("Redis is full");
        assertThat(api.count("post", "1")).isEqualTo(100);
        api.flush();
        assertThat(service.number("SELECT COUNT(*) FROM plaudit_likes")).isEqualTo(100);

        service.redis("CONFIG", "SET", "maxmemory", "0");
        assertThat(api.like("post", "1", "late").getLong("count")).isEqualTo(101);
    }

    @Test
    void forgottenScriptsAreSentAgain() {
        start("");
        api.likeDurably("post", "1", "a");
        service.redis("SCRIPT", "FLUSH");

        assertThat(api.likeDurably("post", "1", "b").getLong("count")).isEqualTo(2);
    }

    @Test
    void aRedisThatMayEvictTheJournalIsRefused() {
        assertThatThrownBy(() -> start("", "--maxmemory-policy", "allkeys-lru"))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("volatile-lru");
    }
}
