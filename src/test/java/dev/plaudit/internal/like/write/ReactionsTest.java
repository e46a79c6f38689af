package dev.plaudit.internal.like.write;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules that {@code ModelTest} does not reach: limits, spellings, races, sockets and settings that change. */
class ReactionsTest {
    private static final String SETTINGS = """
   cache: {window: 20}
   auth: {apiKeys: [%s], jwtSecret: %s}
   types:
     vote: {reactions: [up, down], weights: {down: %d}}
     chat: {reactions: [❤️], anyReaction: text, perUser: %d, maxAmount: %d}
   """;

    @AutoClose
    private static final TestService SERVICE = TestService.start(settings(-1, 3, 50));

    @AutoClose
    private static final TestService OTHER = SERVICE.another(settings(-1, 3, 50));

    private final Client api = SERVICE.api();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
   chat/1/likes/u/a          | {"amount": 0}    | amount must be a whole number from 1
   chat/1/likes/u/a          | {"amount": 51}   | amount must be a whole number from 1 to 50
   chat/1/likes/u/a          | {"amount": 1.5}  | amount must be a whole number from 1
   chat/1/likes/u/a          | {"amount": "2"}  | amount must be a whole number from 1
   chat/1/likes/u            | {"amount": 2}    | amount is not a field
   vote/1/likes/u/up         | {"amount": 2}    | amount must be a whole number from 1 to 1
   vote/1/likes/u/sideways   | {}               | reaction must be one of up, down
   chat/1/likes/u/a%09       | {}               | reaction must not contain control characters
   chat/1/likes/u/%EF%B8%8F  | {}               | reaction must be 1 to 64 bytes
   """)
    void aWriteThatBreaksARuleIsRefused(String path, String body, String detail) {
        Client.Reply reply = api.call("PUT", "/v1/resources/" + path, body);
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.text()).contains(detail);
    }

    @Test
    void anyTextOfUpTo64BytesIsAReactionAndKeepsItsSpellingInMySql() {
        List<String> reactions = List.of("🎉".repeat(16), "12", "\"\\/'%+ <");
        reactions.forEach(reaction ->
                api.write(add("text", "u", reaction).put("amount", 7)).ok());
        assertThat(api.attempt(add("text", "v", "x".repeat(65)))).isEqualTo("invalid_request");
        SERVICE.emptyRedis();
        assertThat(chosen(api, "text", "u").fieldNames()).containsExactlyElementsOf(reactions);
        assertThat(api.summary("chat", "text").getLong("score")).isEqualTo(21);
    }

    @Test
    void spellingsThatDifferByTheEmojiSelectorAreOneAndShowAsListedOrWithoutIt() {
        api.batch(List.of(
                add("hearts", "a", "❤"), add("hearts", "b", "❤️"), add("hearts", "a", "✌️"), add("hearts", "b", "✌")));
        assertThat(api.summary("chat", "hearts").getJsonObject("reactions")).isEqualTo(JsonObject.of("❤️", 2, "✌", 2));
        assertThat(api.walk(Client.path("/v1/resources/chat/hearts/likes?reaction=%s", "✌️")))
                .hasSize(2);
        assertThat(api.attempt(op("removeReaction", "chat", "hearts", "b", "reaction", "❤")))
                .isEqualTo("changed");
    }

    @Test
    void aResourceHolds100ReactionsAndAMergeOrARestoreDropsThe101st() {
        api.batch(List.of(
                add("full", "away", "rare"),
                add("full", "away", "r0"),
                add("spare", "mover", "other"),
                add("spare", "mover", "r1")));
        api.block("away", true);
        api.batch(IntStream.range(0, 99)
                .mapToObj(n -> add("full", "u" + n, "r" + n))
                .toList());

        assertThat(api.attempt(add("full", "late", "new"))).isEqualTo("limit_reached");
        assertThat(api.attempt(add("full", "late", "r5"))).isEqualTo("changed");
        assertThat(api.attempt(add("full", "u6", "r6").put("amount", 2))).isEqualTo("changed");
        assertThat(api.attempt(op("like", "chat", "full", "u7", "reaction", "instead")))
                .isEqualTo("changed");

        assertThat(api.attempt(add("full", "fan", "❤️"))).isEqualTo("changed");

        assertThat(api.unblock("away")).isEqualTo(1);
        assertThat(api.mergeResource("chat", "spare", "full")).isEqualTo(1);
        assertThat(chosen(api, "full", "away")).isEqualTo(JsonObject.of("r0", 1));
        assertThat(chosen(api, "full", "mover")).isEqualTo(JsonObject.of("r1", 1));
        assertThat(api.summary("chat", "full").getJsonObject("reactions")).hasSize(100);
    }

    @Test
    void racingAddsFromTwoNodesStopAtTheUsersLimit() {
        assertThat(Crowd.together(12, n -> node(n).attempt(add("greedy", "u", "r" + n))))
                .containsOnly("changed", "limit_reached")
                .filteredOn("changed"::equals)
                .hasSize(3);
    }

    @Test
    void racesOnALargeResourceEndExactAlsoAfterRedisIsEmptied() {
        api.batch(Crowd.users("u", 3000).stream()
                .map(user -> add("large", user, "a").put("amount", 2))
                .toList());
        for (int round = 0; round < 2; round++) {
            SERVICE.emptyRedis();
            Crowd.together(8, thread -> {
                Random random = new Random(thread);
                for (int n = 0; n < 60; n++) {
                    JsonObject op = add(
                            "large",
                            "u" + random.nextInt(6),
                            List.of("a", "b", "c").get(random.nextInt(3)));
                    node(thread)
                            .write(
                                    random.nextInt(3) == 0
                                            ? op.put("op", "removeReaction")
                                            : op.put("amount", 1 + random.nextInt(50)))
                            .ok();
                }
                return true;
            });
            List<JsonObject> likers = api.walk("/v1/resources/chat/large/likes?limit=100");
            int amounts = likers.stream()
                    .flatMap(liker -> liker.getJsonObject("chosen").stream())
                    .mapToInt(each -> (Integer) each.getValue())
                    .sum();
            assertThat(OTHER.api().summary("chat", "large").getMap())
                    .containsEntry("count", likers.size())
                    .containsEntry("score", amounts);
        }
        assertThat(api.verify(false)).isEmpty();
    }

    @Test
    void anEndUserReactsOnTheSocketAndAnotherNodeShowsTheScoreLive() {
        try (LiveClient watcher = new LiveClient(OTHER, Tokens.API_KEY);
                LiveClient me = new LiveClient(SERVICE, Tokens.of("me"))) {
            watcher.ok(LiveClient.subscribe("chat", "live"));
            assertThat(me.ok(add("live", "me", "❤").put("amount", 5)).getJsonObject("chosen"))
                    .isEqualTo(JsonObject.of("❤️", 5));
            me.ok(add("live", "me", "b"));
            me.ok(op("removeReaction", "chat", "live", "me", "reaction", "b"));
            assertThat(me.refusal(add("live", "other", "b"))).isEqualTo("forbidden");
            assertThat(me.refusal(add("live", "me", "b").put("owner", "me"))).isEqualTo("forbidden");
            JsonObject set = JsonObject.of("op", "set", "type", "chat", "id", "live", "base", 100, "locked", true);
            assertThat(me.refusal(set)).isEqualTo("forbidden");
            watcher.ok(set);
            assertThat(me.refusal(add("live", "me", "b"))).isEqualTo("locked");
            await().untilAsserted(() -> assertThat(watcher.counts("live"))
                    .last()
                    .satisfies(count -> assertThat(count.getMap())
                            .containsAllEntriesOf(Map.of(
                                    "count",
                                    1,
                                    "score",
                                    105,
                                    "base",
                                    100,
                                    "locked",
                                    true,
                                    "amounts",
                                    Map.of("❤️", 5)))));
        }
    }

    @Test
    void aNodeWithOtherSettingsShowsItsOwnWeightsKeepsWhatStandsAndDoesNoHarm() {
        api.batch(List.of(
                add("kept", "u", "a").put("amount", 40),
                add("kept", "u", "b"),
                add("kept", "u", "c"),
                op("like", "vote", "weighed", "u", "reaction", "down", "owner", "voted")));
        try (TestService lower = SERVICE.another(settings(-10, 2, 1))) {
            Client strict = lower.api();
            assertThat(strict.summary("vote", "weighed").getLong("score")).isEqualTo(-10);
            strict.like("vote", "weighed", "v");
            assertThat(chosen(strict, "kept", "u")).isEqualTo(JsonObject.of("a", 40, "b", 1, "c", 1));
            assertThat(strict.attempt(add("kept", "u", "d"))).isEqualTo("limit_reached");
            assertThat(strict.attempt(add("kept", "u", "a"))).isEqualTo("unchanged");
            assertThat(strict.attempt(op("removeReaction", "chat", "kept", "u", "reaction", "b")))
                    .isEqualTo("changed");
        }
        assertThat(chosen(api, "kept", "u")).isEqualTo(JsonObject.of("a", 40, "c", 1));
        assertThat(api.user("voted").getLong("score")).isZero();
        assertThat(api.verify(false)).isEmpty();
    }

    private static String settings(int downWeight, int perUser, int maxAmount) {
        return SETTINGS.formatted(Tokens.API_KEY, Tokens.SECRET, downWeight, perUser, maxAmount);
    }

    private static Client node(int n) {
        return (n % 2 == 0 ? SERVICE : OTHER).api();
    }

    private static JsonObject add(String id, String user, String reaction) {
        return op("addReaction", "chat", id, user, "reaction", reaction);
    }

    private static JsonObject chosen(Client through, String id, String user) {
        return through.get(Client.likePath("chat", id, user)).getJsonObject("chosen");
    }
}
