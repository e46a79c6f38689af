package dev.plaudit.internal.like.admin;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MergesTest {
    private static final String SETTINGS = "types: {strict: {selfLikes: false}, late: {lateWrites: 7d}}";
    private static final JsonObject INTO_NEW = JsonObject.of("into", "new");

    @AutoClose
    private static final TestService service = TestService.start(SETTINGS);

    private final Client api = service.api();

    @AfterAll
    static void everythingStillAgrees() {
        assertThat(service.api().verify(false)).isEmpty();
    }

    @Test
    void oppositeMergesLoseNoLike() {
        List<String> users = Crowd.users("u", 1500);
        List<String> ids = List.of("a", "b");
        ids.forEach(id -> api.batch(Crowd.likes("post", id, users)));
        try (TestService other = service.another(SETTINGS)) {
            Crowd.together(
                    2,
                    way -> awaiting("the merge ends")
                            .until(
                                    () -> (way == 0 ? api : other.api())
                                            .call(
                                                    "POST",
                                                    "/v1/admin/resources/post/" + ids.get(way) + "/merge",
                                                    JsonObject.of("into", ids.get(1 - way))),
                                    reply -> reply.status() == 409 || reply.ok().getBoolean("done")));
        }
        assertThat(ids.stream().flatMap(id -> api.likers("post", id).stream()).distinct())
                .hasSameSizeAs(users);
    }

    @Test
    void noWriteThatTheSourceAcknowledgedIsUndone() {
        api.batch(Crowd.likes("busy", "old", Crowd.users("u", 3000)));
        Set<String> left = ConcurrentHashMap.newKeySet();
        Crowd.during(
                n -> {
                    if (api.attempt(op("unlike", "busy", "old", "u" + n)).equals("changed")) {
                        left.add("u" + n);
                    }
                },
                () -> api.mergeResource("busy", "old", "new"));

        assertThat(new HashSet<>(api.likers("busy", "new")))
                .hasSize(3000 - left.size())
                .noneMatch(left::contains);
        assertThat(api.attempt(op("like", "busy", "old", "later"))).isEqualTo("changed");
    }

    @Test
    void theTargetAddsTheBaseAndTakesWhatItLacks() {
        api.set(
                "late",
                "old",
                JsonObject.of("owner", "zoe", "parent", "thread", "base", 10, "scope", "club", "locked", true));
        api.set("late", "new", JsonObject.of("parent", "own", "base", 10));
        api.unlike("late", "old", "bo");

        api.mergeResource("late", "old", "new");
        api.mergeResource("late", "old", "new");

        assertThat(api.summary("late", "new").getMap())
                .containsAllEntriesOf(Map.of("owner", "zoe", "parent", "own", "base", 20, "scope", "club"))
                .doesNotContainKey("locked");
        assertThat(api.summary("late", "old").getMap())
                .containsEntry("locked", true)
                .doesNotContainKeys("base", "scope", "parent");
        assertThat(api.attempt(op(
                        "like",
                        "late",
                        "new",
                        "bo",
                        "at",
                        Moment.now().minus(Duration.ofHours(1)).toString())))
                .isEqualTo("superseded");
    }

    @Test
    void aUserMergeCarriesStamps() {
        api.unlike("late", "1", "guest");
        api.admin("POST", "/users/guest/merge", INTO_NEW, "moved");
        assertThat(api.attempt(op(
                        "like",
                        "late",
                        "1",
                        "new",
                        "at",
                        Moment.now().minus(Duration.ofHours(1)).toString())))
                .isEqualTo("superseded");
    }

    @Test
    void aMergeIntoABlockedUserChangesNothing() {
        api.like("post", "1", "visitor");
        api.block("troll", false);
        assertThat(api.call("POST", "/v1/admin/users/visitor/merge", JsonObject.of("into", "troll"))
                        .status())
                .isEqualTo(403);
        assertThat(api.likers("post", "1")).containsExactly("visitor");
    }

    @Test
    void noRouteLeavesAnOwnerWithALikeOfTheirOwn() {
        api.batch(Stream.of("named-late", "hidden", "source", "target")
                .map(id -> op("like", "strict", id, "kim"))
                .toList());
        api.batch(List.of(
                op("like", "strict", "by-alias", "alias", "owner", "kim"),
                op("like", "strict", "owned", "ann", "owner", "kim"),
                op("like", "strict", "brings-owner", "ann", "owner", "kim")));

        api.set("strict", "named-late", JsonObject.of("owner", "kim"));
        api.admin("POST", "/users/alias/merge", JsonObject.of("into", "kim"), "moved");
        api.mergeResource("strict", "source", "owned");
        api.mergeResource("strict", "brings-owner", "target");
        api.block("kim", true);
        api.set("strict", "hidden", JsonObject.of("owner", "kim"));
        api.unblock("kim");

        assertThat(api.user("kim").getMap()).containsEntry("given", 0).containsEntry("received", 2);
    }
}
