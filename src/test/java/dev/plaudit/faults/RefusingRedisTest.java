package dev.plaudit.faults;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.RedisAdmin;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefusingRedisTest {
    @AutoClose
    private final OwnRedisService service = new OwnRedisService("");

    /** The first is the journal's append. The others come after it. */
    @ParameterizedTest
    @ValueSource(strings = {"xadd", "hset", "zadd"})
    void aScriptThatFailsHalfWayLeavesTheCacheAndMySqlInAgreement(String command) {
        service.api.likeDurably("post", "1", "first");
        service.api.likers("post", "1");

        service.send("ACL", "SETUSER", "default", "-" + command);
        assertThat(service.like("1", "ann")).isEqualTo(503);
        service.send("ACL", "SETUSER", "default", "+@all");

        service.api.flush();
        assertThat(service.api.count("post", "1")).isEqualTo(service.node.number("SELECT COUNT(*) FROM plaudit_likes"));
        service.api.likeDurably("post", "1", "ann");
        service.assertLikers("1", "first", "ann");
        assertThat(service.node.failures("redis", "refusing")).isPositive();
    }

    @Test
    void tooFewReplicasAreReported() {
        service.api.likeDurably("post", "1", "first");
        service.send("CONFIG", "SET", "min-replicas-to-write", 1);

        assertRefusalIsReported("NOREPLICAS");

        service.send("CONFIG", "SET", "min-replicas-to-write", 0);
        assertThat(service.like("1", "bob")).isEqualTo(200);
        service.assertLikers("1", "first", "bob");
    }

    @Test
    void aSnapshotThatCannotBeSavedIsReported() throws IOException {
        service.api.likeDurably("post", "1", "first");
        Files.createDirectory(service.redis.folder().resolve("dump.rdb"));
        service.send("CONFIG", "SET", "save", "3600 1");
        service.send("BGSAVE");
        awaiting("the failed save")
                .until(() ->
                        RedisAdmin.info(service.redis, "rdb_last_bgsave_status").equals("err"));

        assertRefusalIsReported("MISCONF");

        service.send("CONFIG", "SET", "save", "");
        assertThat(service.like("1", "bob")).isEqualTo(200);
        service.assertLikers("1", "first", "bob");
    }

    private void assertRefusalIsReported(String serverWords) {
        assertThat(Crowd.together(20, n -> service.like("1", "u" + n))).containsOnly(503);
        assertThat(service.api.get("/v1/status").getString("redis")).isEqualTo("refusing");
        assertThat(service.node.problems("refusing")).anyMatch(detail -> detail.contains(serverWords));
        assertThat(service.node.failures("redis", "refusing")).isPositive();
        assertThat(service.logs.containing(serverWords)).hasSizeBetween(1, 6);
        assertThat(service.api.count("post", "1")).as("reads go on").isEqualTo(1);
    }
}
