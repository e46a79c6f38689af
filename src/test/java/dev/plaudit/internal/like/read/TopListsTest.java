package dev.plaudit.internal.like.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TopListsTest {
    @AutoClose
    private final TestService service = TestService.start("");

    private final Client api = service.api();

    @Test
    void eachWindowRanksTheLikesThatStandWithinIt() {
        api.batch(Stream.of(
                        likes("b", 2, 0),
                        likes("a", 2, 0),
                        likes("today", 3, 5),
                        likes("week", 4, 72),
                        likes("old", 5, 720),
                        likes("gone", 6, 0))
                .flatMap(List::stream)
                .toList());
        api.batch(Crowd.users("u", 6).stream()
                .map(user -> Client.op("unlike", "post", "gone", user))
                .toList());
        api.like("other", "x", "u0");
        api.flush();

        assertThat(top("window=1h")).containsExactly("a=2", "b=2");
        assertThat(top("")).containsExactly("today=3", "a=2", "b=2");
        assertThat(top("window=7d&limit=2")).containsExactly("week=4", "today=3");
        assertThat(top("window=all")).containsExactly("old=5", "week=4", "today=3", "a=2", "b=2");
    }

    @Test
    void hoursThatNoWindowReachesAreDeleted() {
        api.likeDurably("post", "new", "a");
        service.sql(
                "INSERT INTO plaudit_hourly_counts VALUES ('post', '2020-01-01', 'old', 1), ('zine', '2020-01-01', 'old', 1)");
        service.restart("");

        await().untilAsserted(() -> assertThat(service.sql("SELECT resource_id FROM plaudit_hourly_counts"))
                .containsExactly(List.of("new")));
    }

    private static List<JsonObject> likes(String id, int count, int hoursAgo) {
        String likedAt = Instant.now().minus(Duration.ofHours(hoursAgo)).toString();
        return Crowd.users("u", count).stream()
                .map(user -> Client.op("like", "post", id, user, "likedAt", likedAt))
                .toList();
    }

    private List<String> top(String options) {
        return Client.objects(api.get("/v1/top/post?" + options), "items").stream()
                .map(item -> item.getString("id") + "=" + item.getLong("likes"))
                .toList();
    }
}
