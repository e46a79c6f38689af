package dev.plaudit.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RedisTimeTest {
    @AutoClose
    private final TestService service = TestService.start("");

    /** A clock that was an hour ahead leaves versions an hour ahead, and those never go back. */
    @Test
    void versionsThatAreAheadOfTheClockPutNoTimeInTheFuture() {
        service.api().likeDurably("post", "1", "first");
        service.restart("", () -> {
            service.sql("UPDATE plaudit_partitions SET version = version + 3600e6");
            service.keys("*").forEach(key -> service.redis("DEL", key));
        });

        JsonObject like = service.api().like("post", "1", "ann");

        JsonObject logged = service.api().events("&user=ann").get(0);
        Instant soon = Instant.now().plusSeconds(5);
        assertThat(like.getLong("version")).isGreaterThan(soon.toEpochMilli() * 1000);
        assertThat(List.of(like.getInstant("likedAt"), logged.getInstant("likedAt"), logged.getInstant("at")))
                .allMatch(time -> time.isBefore(soon) && time.isAfter(soon.minusSeconds(120)));
        assertThat(service.api().likers("post", "1")).containsExactly("first", "ann");
    }

    @Test
    void idsThatNobodyHasLikedLeaveRedisWithinMinutes() {
        service.api().get("/v1/resources/post?id=a&id=b");
        service.api().get("/v1/resources/post/c?viewer=ann");
        service.api().get("/v1/resources/post/d/likes");
        service.api().unlike("post", "e", "ann");

        assertThat(service.keys("*:post:*"))
                .isNotEmpty()
                .allSatisfy(key ->
                        assertThat(service.redis("TTL", key).toLong()).as(key).isBetween(0L, 600L));
    }
}
