package dev.plaudit.internal.like.report;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.mysql.blocks.BlockRows;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SupportReportsTest {

    private static final String FORUM_KEY = "a-key-for-the-forum-only";
    private static final String SETTINGS = """
            auth: {apiKeys: [%s], keys: {forum: {secret: %s, may: [admin], types: [reply]}}}
            types: {reply: {reactions: [up, down], weights: {up: 2, down: -1}}}
            """.formatted(Tokens.API_KEY, FORUM_KEY);

    @AutoClose
    private static final TestService SERVICE = TestService.start(SETTINGS);

    private final Client api = SERVICE.api();

    @BeforeEach
    void liftAllBlocks() {
        SERVICE.sql("UPDATE plaudit_blocks SET state = 0");
    }

    @Test
    void blocksComeNewestFirstWithoutTheLiftedAndNameNobodyErased() {
        List.of("first", "lifted", "second", "erased").forEach(user -> api.block(user, user.equals("second")));
        api.unblock("lifted");
        api.admin("DELETE", "/users/erased", null, "removed");

        assertThat(blocks("limit=1")).containsExactly("null false", "second true", "first false");
        assertThat(blocks("user=first&user=lifted&user=erased")).containsExactly("erased false", "first false");
        assertThat(api.as(FORUM_KEY).call("GET", "/v1/admin/blocks").status()).isEqualTo(403);
        assertThat(api.call("GET", "/v1/admin/blocks?cursor=x").status()).isEqualTo(400);
    }

    @Test
    void aBlockThatHasOnlyAHashIsNamedFromTheLogTheLikesOrTheHiddenLikes() {
        api.batch(Crowd.users("crowd", 1000).stream()
                .map(user -> op("like", "post", "1", user))
                .toList());
        api.batch(Crowd.users("others", 1000).stream()
                .map(user -> op("like", "post", "1", user))
                .toList());
        List.of("logged", "standing", "hidden", "forgotten").forEach(user -> api.like("post", "1", user));
        api.unlike("post", "1", "logged");
        api.block("hidden", true);
        api.block("forgotten", false);
        api.flush();
        SERVICE.sql("UPDATE plaudit_events SET user_id = NULL WHERE user_id IN ('standing', 'hidden')");
        SERVICE.sql("UPDATE plaudit_blocks SET user_id = NULL, erased = TRUE WHERE user_id = 'forgotten'");
        SERVICE.sql("UPDATE plaudit_blocks SET user_id = NULL WHERE user_id = 'hidden'");

        List<JsonObject> hashes = Stream.of("logged", "standing", "stranger")
                .map(user -> JsonObject.of("userHash", BlockRows.hashOf(user)))
                .toList();
        api.call("POST", "/v1/admin/moderation", JsonObject.of("blocks", hashes))
                .ok();

        await().untilAsserted(() -> assertThat(blocks("limit=20"))
                .containsExactlyInAnyOrder(
                        "logged false", "standing false", "hidden true", "null false", "null false"));
    }

    @Test
    void affinitySumsTheNewestThousandLikesByOwner() {
        api.batch(List.of(op("like", "post", "oldest", "puppet", "owner", "past")));
        api.batch(IntStream.range(0, 997)
                .mapToObj(n -> op("like", "post", "p" + n, "puppet", "owner", n < 30 ? "owner" + (10 + n) : "master"))
                .toList());
        api.batch(List.of(
                op("like", "post", "unowned", "puppet"),
                op("like", "reply", "1", "puppet", "owner", "master"),
                op("like", "reply", "2", "puppet", "owner", "foe", "reaction", "down")));

        JsonObject all = api.get("/v1/admin/users/puppet/affinity");
        JsonObject replies = api.as(FORUM_KEY).get("/v1/admin/users/puppet/affinity");

        assertThat(all.getInteger("of")).isEqualTo(1000);
        assertThat(favourites(all)).hasSize(20).startsWith("master 968 969", "foe 1 -1", "owner10 1 1");
        assertThat(favourites(replies)).containsExactly("foe 1 -1", "master 1 2");
        assertThat(api.get("/v1/admin/users/puppet/affinity?type=reply")).isEqualTo(replies);
    }

    @Test
    void aListOfLikesCanStartAtATime() {
        api.batch(IntStream.range(1, 6)
                .mapToObj(day -> op("like", "photo", "1", "u" + day, "likedAt", "2024-01-0" + day + "T00:00:00Z"))
                .toList());
        String start = "/likes?limit=1&start=2024-01-03T00:00:00Z";

        assertThat(Client.strings(api.walk("/v1/resources/photo/1" + start), "user"))
                .containsExactly("u2", "u1");
        assertThat(Client.strings(api.walk("/v1/resources/photo/1" + start + "&order=oldest"), "user"))
                .containsExactly("u3", "u4", "u5");
        assertThat(api.walk("/v1/users/u2" + start)).hasSize(1);
        assertThat(api.walk("/v1/users/u3" + start)).isEmpty();
        assertThat(api.call("GET", "/v1/resources/photo/1" + start + "&page=2").status())
                .isEqualTo(400);
    }

    private List<String> blocks(String query) {
        return api.walk("/v1/admin/blocks?" + query).stream()
                .map(block -> block.getString("user") + " " + block.getBoolean("hide"))
                .toList();
    }

    private static List<String> favourites(JsonObject affinity) {
        return Client.objects(affinity, "items").stream()
                .map(item -> item.getString("owner") + " " + item.getLong("likes") + " " + item.getLong("score"))
                .toList();
    }
}
