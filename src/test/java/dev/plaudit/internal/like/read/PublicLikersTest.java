package dev.plaudit.internal.like.read;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.Client.path;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicLikersTest {
    private static final String SETTINGS = """
            auth: {apiKeys: [%s], jwtSecret: %s}
            types:
              vote: {reactions: [up, down], weights: {down: -1}}
              mood: {reactions: [love, "☹️", wow], perUser: 3, maxAmount: 9, privateReactions: ["☹️"]}
            """.formatted(Tokens.API_KEY, Tokens.SECRET);

    @AutoClose
    private static final TestService SERVICE = TestService.start(SETTINGS);

    private final Client api = SERVICE.api();
    private final Client reader = api.as(Tokens.of("reader"));

    /** Few likes are listed from Redis, more by skipping in MySQL, and long runs from an index. */
    @ParameterizedTest
    @ValueSource(ints = {3, 300, 2500})
    void everyPageIsThatOfAResourceWithNoPrivateLikes(int longestRun) {
        Random random = new Random(longestRun);
        List<JsonObject> ops = new ArrayList<>();
        for (int fan = 0; fan < 12; fan++) {
            ops.add(likeAt(ops.size(), "mixed-" + longestRun, "fan-" + fan, "up"));
            ops.add(ops.get(ops.size() - 1).copy().put("id", "pure-" + longestRun));
            for (int run = fan == 5 ? longestRun : random.nextInt(4); run > 0; run--) {
                ops.add(likeAt(ops.size(), "mixed-" + longestRun, "critic-" + ops.size(), "down"));
            }
        }
        api.batch(ops);

        for (String options : List.of(
                "limit=1",
                "limit=5",
                "limit=6&order=oldest",
                "limit=12",
                "limit=4&reaction=up",
                "limit=100&fresh=false")) {
            assertThat(pages("mixed-" + longestRun, options))
                    .as(options)
                    .isEqualTo(pages("pure-" + longestRun, options));
        }
        for (int page = 1; page <= 4; page++) {
            assertThat(reader.get("/v1/resources/vote/mixed-" + longestRun + "/likes?limit=5&page=" + page))
                    .isEqualTo(reader.get("/v1/resources/vote/pure-" + longestRun + "/likes?limit=5&page=" + page));
        }
        assertThat(isIndexed("mixed-" + longestRun)).isEqualTo(longestRun == 2500);
    }

    @Test
    void aLikeShowsItsOtherReactionsAndFriendsCountOnlyByThose() {
        api.batch(List.of(
                op("addReaction", "mood", "1", "torn", "reaction", "☹", "amount", 3),
                op("addReaction", "mood", "1", "torn", "reaction", "wow", "amount", 2),
                op("addReaction", "mood", "1", "sad", "reaction", "☹️")));

        JsonObject item = lookUp("mood", "1", JsonObject.of("among", List.of("sad", "torn")));

        assertThat(item.getInteger("likersCount")).isEqualTo(1);
        assertThat(Client.objects(item, "likers")).singleElement().satisfies(liker -> {
            assertThat(liker.getString("reaction")).isEqualTo("wow");
            assertThat(liker.getJsonObject("chosen")).isEqualTo(JsonObject.of("wow", 2));
        });
        assertThat(reader.walk("/v1/resources/mood/1/likes?limit=1")).isEqualTo(Client.objects(item, "likers"));
        assertThat(reader.call("GET", path("/v1/resources/mood/1/likes?reaction=%s", "☹"))
                        .status())
                .isEqualTo(403);
        assertThat(api.likers("mood", "1")).containsExactlyInAnyOrder("torn", "sad");
    }

    @Test
    void anIndexFollowsChangesAndTheSettingAndVerifyMendsIt() {
        bury("buried", 2100);
        assertThat(reader.likers("vote", "buried")).containsExactly("first", "second");
        assertThat(isIndexed("buried")).isTrue();

        try (TestService swapped = SERVICE.another(SETTINGS.replace("weights: {down: -1}", "privateReactions: [up]"))) {
            swapped.api()
                    .batch(List.of(
                            op("like", "vote", "buried", "first", "reaction", "down"),
                            op("like", "vote", "buried", "critic-7", "reaction", "up"),
                            op("like", "vote", "buried", "late", "reaction", "up")));
            api.admin("DELETE", "/users/second", null, "removed");
            assertThat(SERVICE.sql(
                            "SELECT user_id FROM plaudit_public_likes WHERE resource_id = 'buried' ORDER BY liked_at"))
                    .containsExactly(List.of("critic-7"), List.of("late"));
            assertThat(reader.likers("vote", "buried")).containsExactly("critic-7", "late");
            assertThat(swapped.api().as(reader.token()).likers("vote", "buried"))
                    .hasSize(2100)
                    .contains("first")
                    .doesNotContain("critic-7", "late");
        }

        assertThat(api.verify(false)).noneMatch(found -> found.getString("kind").equals("public likes"));
        SERVICE.sql("DELETE FROM plaudit_public_likes WHERE user_id = 'critic-7'");
        assertThat(Client.strings(api.verify(true), "kind")).contains("public likes");
        assertThat(reader.likers("vote", "buried")).containsExactly("critic-7", "late");
    }

    @Test
    void anIndexOfOtherPrivateReactionsIsBuiltAgain() {
        bury("changed", 2100);
        reader.likers("vote", "changed");
        SERVICE.sql("UPDATE plaudit_public_indexes SET private_reactions = 'up' WHERE resource_id = 'changed'");
        SERVICE.sql(
                "UPDATE plaudit_public_likes SET user_id = 'critic-1' WHERE resource_id = 'changed' AND user_id = 'first'");

        assertThat(reader.likers("vote", "changed")).containsExactly("first", "second");
        assertThat(Client.strings(Client.objects(lookUp("vote", "changed", new JsonObject()), "likers"), "user"))
                .containsExactly("second", "first");
    }

    /** A page that read one of the damaged rows would fail. */
    @Test
    void anIndexedPageReadsNoPrivateLike() {
        bury("cheap", 2100);
        List<JsonObject> before = pages("cheap", "limit=1&order=oldest");
        SERVICE.sql("UPDATE plaudit_likes SET chosen = 'unreadable' WHERE resource_id = 'cheap' AND reaction = 'down'");
        try {
            assertThat(pages("cheap", "limit=1&order=oldest")).isEqualTo(before);
        } finally {
            SERVICE.sql("UPDATE plaudit_likes SET chosen = NULL WHERE resource_id = 'cheap'");
        }
    }

    /** Two upvotes under so many downvotes. */
    private void bury(String id, int downvotes) {
        List<JsonObject> ops = new ArrayList<>(List.of(likeAt(0, id, "first", "up"), likeAt(1, id, "second", "up")));
        IntStream.range(0, downvotes).forEach(n -> ops.add(likeAt(2 + n, id, "critic-" + n, "down")));
        api.batch(ops);
        SERVICE.emptyRedis();
    }

    private static JsonObject likeAt(int second, String id, String user, String reaction) {
        return op(
                "like",
                "vote",
                id,
                user,
                "reaction",
                reaction,
                "likedAt",
                Instant.ofEpochSecond(1_700_000_000L + second).toString());
    }

    private List<JsonObject> pages(String id, String options) {
        String first = "/v1/resources/vote/" + id + "/likes?" + options;
        return Stream.iterate(
                        reader.get(first),
                        Objects::nonNull,
                        page -> page.getString("next") == null
                                ? null
                                : reader.get(first + "&cursor=" + page.getString("next")))
                .toList();
    }

    private JsonObject lookUp(String type, String id, JsonObject likers) {
        JsonObject body = JsonObject.of("resources", List.of(JsonObject.of("type", type, "id", id)), "likers", likers);
        return Client.objects(reader.call("POST", "/v1/lookup", body).ok(), "items")
                .get(0);
    }

    private static boolean isIndexed(String id) {
        return SERVICE.number("SELECT COUNT(*) FROM plaudit_public_indexes WHERE filled_to IS NULL AND resource_id = '"
                        + id + "'")
                == 1;
    }
}
