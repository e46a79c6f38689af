package dev.plaudit.internal.like.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReceivedListsTest {
    @AutoClose
    private static final TestService SERVICE = TestService.start("""
        auth: {apiKeys: [%s], jwtSecret: %s}
        types:
          post: {}
          vote: {reactions: [up, down], weights: {down: -1}}
          mood: {reactions: [glad, crush, sad], weights: {sad: -2}, perUser: 3, privateReactions: [crush]}
        """.formatted(Tokens.API_KEY, Tokens.SECRET));

    private final Instant start = Instant.now().minus(Duration.ofDays(60));

    private final Client api = SERVICE.api();

    @Test
    void theOrderFollowsTheNewestLikeThatStands() {
        api.batch(List.of(
                like("post", "older", "ann", "eve", 1),
                like("post", "newer", "ann", "eve", 2),
                like("post", "older", "leaver", "eve", 3),
                like("post", "older", "bot", "eve", 4),
                like("post", "older", "fickle", "eve", 5),
                like("post", "newer", "late", "eve", 6)));
        assertThat(ids("eve")).containsExactly("newer", "older");

        api.unlike("post", "newer", "late");
        assertThat(ids("eve")).containsExactly("older", "newer");

        api.unlike("post", "older", "fickle");
        api.block("bot", true);
        api.admin("DELETE", "/users/leaver", null, "removed");
        assertThat(ids("eve")).containsExactly("newer", "older");

        api.unblock("bot");
        assertThat(ids("eve")).containsExactly("older", "newer");
    }

    @Test
    void aDownvoteNeitherListsAResourceNorMovesIt() {
        api.batch(List.of(
                like("vote", "a", "fan", "max", 1),
                like("vote", "b", "fan", "max", 2),
                like("vote", "a", "turncoat", "max", 3),
                like("vote", "b", "critic", "max", 4).put("reaction", "down"),
                like("vote", "c", "critic", "max", 5).put("reaction", "down")));
        assertThat(ids("max")).containsExactly("a", "b");

        api.batch(List.of(
                Client.op("like", "vote", "a", "turncoat", "reaction", "down"),
                Client.op("like", "vote", "c", "critic", "reaction", "up")));

        assertThat(describe(api, "max")).containsExactly("c 1 [critic]", "b 1 [fan]", "a 1 [fan]");
    }

    @Test
    void aLikeCountsByItsScoreAndAnEndUserIsNotToldWhoGaveAPrivateReaction() {
        api.batch(List.of(
                like("mood", "1", "open", "zoe", 1),
                like("mood", "1", "shy", "zoe", 2).put("reaction", "crush"),
                like("mood", "1", "torn", "zoe", 3),
                Client.op("addReaction", "mood", "1", "torn", "reaction", "sad"),
                like("mood", "2", "shy", "zoe", 0).put("reaction", "crush")));

        assertThat(describe(api, "zoe")).containsExactly("1 2 [shy, open]", "2 1 [shy]");
        assertThat(describe(api.as(Tokens.of("zoe")), "zoe")).containsExactly("1 2 [open]", "2 1 []");
    }

    /** A page of 50 may look at 400 likes of each resource, so it finds these only by skipping the days between. */
    @Test
    void upvotesAreFoundUnderManyDownvotes() {
        api.batch(IntStream.range(0, 49)
                .mapToObj(n -> like("vote", "other" + n, "fan", "kim", 0))
                .toList());
        api.batch(IntStream.range(0, 1000)
                .mapToObj(n ->
                        like("vote", "hated", "u" + n, "kim", 1 + n / 25).put("reaction", n % 300 == 0 ? "up" : "down"))
                .toList());
        assertThat(describe(api, "kim").get(0)).isEqualTo("hated 4 [u900, u600, u300]");

        api.unlike("vote", "hated", "u900");

        assertThat(describe(api, "kim").get(0)).isEqualTo("hated 3 [u600, u300, u0]");
        assertThat(api.verify(false)).isEmpty();
    }

    private JsonObject like(String type, String id, String user, String owner, int day) {
        return Client.op(
                "like",
                type,
                id,
                user,
                "owner",
                owner,
                "likedAt",
                start.plus(Duration.ofDays(day)).toString());
    }

    private List<String> ids(String owner) {
        return Client.strings(api.walk("/v1/users/" + owner + "/received?limit=1"), "id");
    }

    private static List<String> describe(Client api, String owner) {
        return api.walk("/v1/users/" + owner + "/received?limit=100&since=2000-01-01T00:00:00Z").stream()
                .map(item -> item.getString("id") + " " + item.getLong("new") + " "
                        + Client.strings(Client.objects(item, "likers"), "user"))
                .toList();
    }
}
