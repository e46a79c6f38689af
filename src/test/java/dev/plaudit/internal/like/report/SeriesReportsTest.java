package dev.plaudit.internal.like.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeriesReportsTest {

    private static final String MARCH = "/series?from=2024-03-01T09:00:00Z&to=2024-03-05T00:00:00Z";

    @AutoClose
    private static final TestService SERVICE =
            TestService.start("types: {vote: {reactions: [up, down], weights: {down: -2}, maxAmount: 9}}");

    private final Client api = SERVICE.api();

    @Test
    void daysCountStandingLikesAndFollowTheOwner() {
        api.batch(List.of(
                like("post", "1", "a", "2024-03-01T00:00:00Z"),
                like("post", "1", "b", "2024-03-01T23:59:59Z"),
                like("post", "1", "c", "2024-03-03T08:00:00+09:00"),
                like("post", "1", "d", "2024-03-04T12:00:00Z"),
                like("post", "1", "e", "2024-03-05T00:00:00Z"),
                like("photo", "1", "a", "2024-03-04T00:00:00Z"),
                Client.op("unlike", "post", "1", "d")));

        assertThat(likes("/v1/resources/post/1" + MARCH)).containsExactly("2", "1", "0", "0");
        assertThat(likes("/v1/users/max" + MARCH)).containsExactly("2", "1", "0", "1");
        assertThat(likes("/v1/users/max" + MARCH + "&type=photo")).containsExactly("0", "0", "0", "1");

        api.call("PUT", "/v1/resources/post/1/owner", JsonObject.of("owner", "kim"))
                .ok();
        assertThat(likes("/v1/users/max" + MARCH)).containsExactly("0", "0", "0", "1");
        assertThat(likes("/v1/users/kim" + MARCH)).containsExactly("2", "1", "0", "0");
    }

    @Test
    void hoursReachBackAMonthAndAddUpToTheirDay() {
        Moment day = Moment.now().minus(Duration.ofDays(30)).startOfDay();
        api.batch(List.of(
                like("post", "2", "a", day.toString()),
                like("post", "2", "b", day.plus(Duration.ofMinutes(179)).toString())));
        String span = "/v1/resources/post/2/series?from=" + day + "&to=" + day.plus(Duration.ofHours(3));

        assertThat(likes(span + "&step=hour")).containsExactly("1", "0", "1");
        assertThat(likes(span)).containsExactly("2");
    }

    @Test
    void aStepHasTheScoreOfItsLikes() {
        api.batch(List.of(
                like("vote", "1", "a", "2023-03-01T00:00:00Z"),
                like("vote", "1", "b", "2023-03-02T00:00:00Z"),
                like("post", "3", "a", "2023-03-02T00:00:00Z"),
                Client.op("addReaction", "vote", "1", "b", "reaction", "down", "amount", 3)));
        String days = "/series?from=2023-03-01T00:00:00Z&to=2023-03-03T00:00:00Z&fresh=true";

        assertThat(Client.strings(Client.objects(api.get("/v1/resources/vote/1" + days), "items"), "score"))
                .containsExactly("1", "-6");
        assertThat(Client.strings(Client.objects(api.get("/v1/users/max" + days), "items"), "score"))
                .containsExactly("1", "-5");
    }

    @Test
    void aFreshSeriesOrTopListHasTheLatestLikeOrSaysThatItHasNot() {
        List<String> paths = List.of(
                "/v1/top/clip?fresh=true",
                "/v1/resources/clip/1/series?fresh=true&from=" + Moment.now().minus(Duration.ofDays(1)));
        api.like("clip", "1", "a");
        assertThat(paths)
                .allSatisfy(path -> assertThat(api.call("GET", path).text()).contains("\"likes\":1"));

        try (MySqlLock held = SERVICE.lock("SELECT 1 FROM plaudit_state WHERE name = 'log.folded' FOR UPDATE")) {
            api.like("clip", "1", "b");
            assertThat(Crowd.together(2, n -> api.call("GET", paths.get(n)).ok().getBoolean("fresh")))
                    .containsOnly(false);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            step=day                                          | from is required
            from=2020-01-01T00:00:00Z&to=2024-01-01T00:00:00Z | at most 1000 steps
            from=2020-01-01T00:00:00Z&to=2019-01-01T00:00:00Z | must not be after to
            from=2020-01-01T00:00:00Z&to=2020-01-02T00:00:00Z&step=hour | last 31 days
            from=1969-01-01T00:00:00Z                         | years 1970
            """)
    void aSpanPastALimitIsRefused(String options, String detail) {
        assertThat(api.call("GET", "/v1/resources/post/1/series?" + options)
                        .json()
                        .getString("detail"))
                .contains(detail);
    }

    private static JsonObject like(String type, String id, String user, String likedAt) {
        return Client.op("like", type, id, user, "owner", "max", "likedAt", likedAt);
    }

    private List<String> likes(String path) {

        return Client.strings(Client.objects(api.get(path + "&fresh=true"), "items"), "likes");
    }
}
