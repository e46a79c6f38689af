package dev.plaudit.internal.like.admin;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What {@code ModelTest} does not reach: races, large sets, and what is stored. */
class ModerationTest {
    private static final String SETTINGS =
            "auth: {apiKeys: [%s], jwtSecret: %s}\ntypes: {post: {reactions: [like, love], perUser: 2}}"
                    .formatted(Tokens.API_KEY, Tokens.SECRET);

    @AutoClose
    private static final TestService SERVICE = TestService.start(SETTINGS);

    @AutoClose
    private static final TestService OTHER = SERVICE.another(SETTINGS);

    private final Client api = SERVICE.api();

    @Test
    void noLikeThatRacesWithAHidingEscapesItOrIsLost() {
        Set<String> acknowledged = ConcurrentHashMap.newKeySet();
        Crowd.during(
                n -> {
                    if (OTHER.api()
                            .attempt(op("like", "post", "raced" + n, "racer"))
                            .equals("changed")) {
                        acknowledged.add("raced" + n);
                    }
                },
                () -> {
                    await().until(() -> acknowledged.size() > 20);
                    api.block("racer", true);
                    assertThat(history("racer")).isEmpty();
                });
        api.unblock("racer");
        assertThat(Client.strings(history("racer"), "id")).containsExactlyInAnyOrderElementsOf(acknowledged);
    }

    @Test
    void noUnlikeThatRacesWithARestoreIsUndone() {
        List<String> ids = Crowd.users("undone", 300);
        api.batch(ids.stream().map(id -> op("like", "post", id, "undoer")).toList());
        api.block("undoer", true);
        Crowd.together(
                4,
                n -> n == 0
                        ? api.unblock("undoer")
                        : ids.subList(100 * n - 100, 100 * n).stream()
                                .map(id -> OTHER.api().unlike("post", id, "undoer"))
                                .toList());
        assertThat(history("undoer")).isEmpty();
    }

    @Test
    void aBlockOutlivesAnErasureAndAnEmptiedRedisWithoutStoringTheId() {
        api.like("post", "1", "outlaw");
        api.block("outlaw", true);
        api.admin("DELETE", "/users/outlaw", null, "removed");
        SERVICE.emptyRedis();
        assertThat(OTHER.api().attempt(op("like", "other", "1", "outlaw"))).isEqualTo("blocked");
        assertThat(SERVICE.number("SELECT COUNT(*) FROM plaudit_blocks WHERE user_hash = SHA2('outlaw', 256)"))
                .isEqualTo(1);
        assertThat(api.unblock("outlaw")).isZero();
        assertThat(OTHER.api().attempt(op("like", "other", "1", "outlaw"))).isEqualTo("changed");
    }

    @Test
    void onlyKeysSeeABlock() {
        api.block("unaware", false);
        assertThat(api.user("unaware").getBoolean("blocked")).isTrue();
        assertThat(api.as(Tokens.of("unaware")).user("unaware").getMap()).doesNotContainKey("blocked");
    }

    @Test
    void aReactionThatIsRemovedWhileHiddenDoesNotComeBack() {
        api.batch(Stream.of("like", "love")
                .map(reaction -> op("addReaction", "post", "2", "repenter", "reaction", reaction))
                .toList());
        api.block("repenter", true);
        api.write(op("removeReaction", "post", "2", "repenter", "reaction", "like"))
                .ok();
        api.unblock("repenter");
        assertThat(api.summary("post", "2").getJsonObject("reactions")).isEqualTo(JsonObject.of("love", 1));
    }

    @Test
    void aRepairLeavesHiddenLikesHidden() {
        api.batch(Crowd.likes("post", "repaired", List.of("shown", "unseen")));
        api.block("unseen", true);
        SERVICE.sql("UPDATE plaudit_resources SET like_count = 9 WHERE resource_id = 'repaired'");
        assertThat(api.verify(true)).isNotEmpty();
        assertThat(api.count("post", "repaired")).isEqualTo(1);
        api.unblock("unseen");
        assertThat(api.count("post", "repaired")).isEqualTo(2);
    }

    @Test
    void twoNodesThatMergeTheSameLargeResourceMoveEachLikeOnce() {
        api.batch(Crowd.likes("page", "from", Crowd.users("u", 6000)));
        api.batch(Crowd.likes("page", "to", Crowd.users("u", 10)));
        assertThat(Crowd.together(2, n -> (n == 0 ? SERVICE : OTHER).api().mergeResource("page", "from", "to")).stream()
                        .mapToLong(Long::longValue)
                        .sum())
                .isEqualTo(5990);
        assertThat(List.of(api.count("page", "from"), api.count("page", "to"))).containsExactly(0L, 6000L);
        assertThat(api.verify(false)).isEmpty();
    }

    @Test
    void theListOfBlocksHasALimitThatSparesRepeats() {
        api.block("first", false);
        SERVICE.sql("UPDATE plaudit_state SET content = content + 100000 WHERE name = 'blocks.count'");
        try {
            assertThat(Client.outcome(
                            api.call("PUT", "/v1/admin/users/last/block").json()))
                    .isEqualTo("limit_reached");
            assertThat(api.call("PUT", "/v1/admin/users/first/block").status()).isEqualTo(200);
        } finally {
            SERVICE.sql("UPDATE plaudit_state SET content = content - 100000 WHERE name = 'blocks.count'");
        }
    }

    private List<JsonObject> history(String user) {
        return api.walk("/v1/users/" + user + "/likes?limit=100");
    }
}
