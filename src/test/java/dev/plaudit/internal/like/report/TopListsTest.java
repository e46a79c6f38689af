package dev.plaudit.internal.like.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.value.query.TopWindow;
import dev.plaudit.model.Moment;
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

    private static final String VOTES = "types: {vote: {reactions: [up, down], weights: {down: %d}}}";

    @AutoClose
    private final TestService service = TestService.start(VOTES.formatted(-1));

    private final Client api = service.api();

    @Test
    void eachWindowRanksTheLikesThatStandWithinIt() {
        api.batch(Stream.of(
                        likes("b", 2, 0),
                        likes("a", 2, 0),
                        likes("today", 3, 5),
                        likes("week", 4, 72),
                        likes("month", 5, 500),
                        likes("old", 6, 2000),
                        likes("gone", 7, 0))
                .flatMap(List::stream)
                .toList());
        api.batch(Crowd.users("u", 7).stream()
                .map(user -> Client.op("unlike", "post", "gone", user))
                .toList());
        api.like("other", "x", "u0");

        awaitTop(api, "post?window=1h", "a=2", "b=2");
        awaitTop(api, "post", "today=3", "a=2", "b=2");
        awaitTop(api, "post?window=7d&limit=2", "week=4", "today=3");
        awaitTop(api, "post?window=30d&by=score&limit=2", "month=5", "week=4");
        awaitTop(api, "post?window=all&reaction=like", "old=6", "month=5", "week=4", "today=3", "a=2", "b=2");
        awaitTop(api, "unknown");
        assertThat(api.get("/v1/top/post?window=30d").getString("since")).endsWith("T00:00:00.000000Z");
        assertThat(api.get("/v1/top/post?window=all").getMap()).containsEntry("since", null);
    }

    @Test
    void theNextHoursListIsReadyAndListsThatALongStopOutdatedAreRebuilt() {
        api.batch(Stream.concat(likes("inside", 1, 2).stream(), likes("outside", 2, 30).stream())
                .toList());
        awaitTop(api, "post", "inside=1");
        await().untilAsserted(() -> {
            Moment next = TopWindow.DAY.start(Moment.now().plus(Duration.ofMinutes(55)));
            assertThat(service.sql("SELECT leaders FROM plaudit_top_lists WHERE since = '" + next.toUtc() + "'")
                            .toString())
                    .contains("inside")
                    .doesNotContain("outside");
        });

        service.restart("", () -> {
            service.sql("UPDATE plaudit_top_lists SET since = since - INTERVAL 100 DAY WHERE since > '2000-01-01'");
            service.sql("UPDATE plaudit_folded_types SET due_at = due_at - INTERVAL 100 DAY");
        });

        awaitTop(api, "post?window=7d", "outside=2", "inside=1");
        assertThat(service.number("SELECT COUNT(*) FROM plaudit_top_lists")).isLessThanOrEqualTo(9);
    }

    @Test
    void leadersThatLoseTheirLikesAreReplacedByResourcesThatDidNotChange() {
        List<String> leaders = Crowd.users("a", 250);
        api.batch(Stream.concat(leaders.stream(), Stream.of("y", "z"))
                .map(id -> Client.op("like", "post", id, "u"))
                .toList());
        awaitTop(api, "post?limit=1", "a0=1");

        api.batch(
                leaders.stream().map(id -> Client.op("unlike", "post", id, "u")).toList());

        awaitTop(api, "post", "y=1", "z=1");
        awaitTop(api, "post?window=all", "y=1", "z=1");
    }

    @Test
    void votesAreRankedByScoreOrByOneReaction() {
        vote();

        awaitTop(api, "vote?by=likes", "bad=3", "good=1");
        awaitTop(api, "vote", "good=1", "bad=3");
        awaitTop(api, "vote?reaction=down&window=all", "bad=2");
        assertThat(scores(api)).containsExactly(1L, -1L);
        assertThat(api.call("GET", "/v1/top/vote?reaction=sideways").text())
                .contains("reaction must be one of up, down");
    }

    @Test
    void newWeightsTakeOverOnceNoNodeHasTheOldOnes() {
        vote();
        awaitTop(api, "vote?by=score", "good=1", "bad=3");
        try (TestService newer = service.another(VOTES.formatted(5))) {
            assertThat(newer.api().call("GET", "/v1/top/vote?by=score").ok().getBoolean("fresh"))
                    .isFalse();
            assertThat(scores(api)).containsExactly(1L, -1L);

            service.restart(VOTES.formatted(5));

            awaitTop(newer.api(), "vote?by=score", "bad=3", "good=1");
            assertThat(scores(newer.api())).containsExactly(11L, 1L);
            assertThat(api.verify(false)).isEmpty();
        }
    }

    private void vote() {
        api.batch(List.of(
                Client.op("like", "vote", "bad", "a", "reaction", "down", "owner", "w"),
                Client.op("like", "vote", "bad", "b", "reaction", "down"),
                Client.op("like", "vote", "bad", "c", "reaction", "down"),
                Client.op("like", "vote", "bad", "c", "reaction", "up"),
                Client.op("like", "vote", "good", "a")));
    }

    private static List<Long> scores(Client api) {
        return Client.objects(api.get("/v1/top/vote?by=score"), "items").stream()
                .map(item -> item.getLong("score"))
                .toList();
    }

    private static List<JsonObject> likes(String id, int count, int hoursAgo) {
        String likedAt = Instant.now().minus(Duration.ofHours(hoursAgo)).toString();
        return Crowd.users("u", count).stream()
                .map(user -> Client.op("like", "post", id, user, "likedAt", likedAt))
                .toList();
    }

    private static void awaitTop(Client api, String list, String... expected) {
        api.flush();
        api.verify(false); // folds
        await().untilAsserted(() -> {
            JsonObject top = api.get("/v1/top/" + list);
            assertThat(Client.objects(top, "items"))
                    .map(item -> item.getString("id") + "=" + item.getLong("likes"))
                    .containsExactly(expected);
            assertThat(top.getBoolean("fresh")).isTrue();
        });
    }
}
