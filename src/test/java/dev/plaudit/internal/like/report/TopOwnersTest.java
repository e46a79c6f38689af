package dev.plaudit.internal.like.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TopOwnersTest {
    @AutoClose
    private static final TestService SERVICE = TestService.start(
            "types: {vote: {reactions: [up, down], weights: {down: -1}}, story: {reactions: [clap], maxAmount: 50}}");

    private final Client api = SERVICE.api();

    @Test
    void ownersAreRankedInEachWindowAndFollowTheirResources() {
        api.batch(Stream.of(
                        votes("1", "zoe", 3, 0, 0),
                        votes("2", "zoe", 2, 1, 0),
                        votes("3", "max", 2, 7, 0),
                        votes("4", "kim", 9, 0, 10))
                .flatMap(List::stream)
                .toList());
        api.call("PUT", "/v1/users/zoe/profile", JsonObject.of("name", "Zoë")).ok();
        api.get("/v1/top/vote?fresh=true");
        assertThat(SERVICE.sql("SELECT 1 FROM plaudit_top_lists WHERE type = 'vote' AND measure LIKE 'owners:%'"))
                .as("before anyone asks")
                .isEmpty();

        assertThat(top("vote", "window=7d")).containsExactly("zoe 6 4", "max 9 -5");
        assertThat(top("vote", "window=30d&by=likes")).containsExactly("kim 9 9", "max 9 -5", "zoe 6 4");
        assertThat(top("vote", "window=all&reaction=down")).containsExactly("max 7 -5", "zoe 1 4");
        assertThat(Client.strings(Client.objects(api.get("/v1/top/vote/owners"), "items"), "profile"))
                .containsExactly("{name=Zoë}", null);

        api.set("vote", "2", JsonObject.of("owner", "max", "base", 100));
        api.admin("DELETE", "/resources/vote/4", null, "removed");
        assertThat(top("vote", "window=30d")).containsExactly("zoe 3 3", "max 12 -4");
        assertThat(top("vote", "window=all")).containsExactly("max 12 96", "zoe 3 3");
        assertThat(api.verify(false)).isEmpty();
    }

    @Test
    void aReactionsListCountsUsersAndVerifyMendsIt() {
        api.batch(
                List.of(Client.op("addReaction", "story", "1", "a", "reaction", "clap", "amount", 30, "owner", "eve")));
        assertThat(top("story", "window=all&reaction=clap")).containsExactly("eve 1 30");

        SERVICE.sql("UPDATE plaudit_top_lists SET leaders = REPLACE(leaders, 'eve', 'nobody') WHERE type = 'story'");

        assertThat(Client.strings(api.verify(true), "subject")).contains("owner eve in story");
        assertThat(top("story", "window=1h&by=score")).containsExactly("eve 1 30");
    }

    /** The first owner that a list has no room for is its floor. */
    @Test
    void anErasedOwnerIsInNoList() {
        api.batch(IntStream.rangeClosed(0, 200)
                .mapToObj(n -> Client.op("like", "post", "p" + n, "a", "owner", n < 200 ? "author" + n : "leaver"))
                .toList());
        top("post", "window=all");
        top("post", "window=1h");
        assertThat(lists()).contains("leaver");

        api.admin("DELETE", "/users/leaver", null, "removed");

        assertThat(lists()).doesNotContain("leaver");
        assertThat(top("post", "limit=1")).containsExactly("author0 1 1");
    }

    private static String lists() {
        return SERVICE.sql("SELECT leaders FROM plaudit_top_lists").toString();
    }

    private static List<JsonObject> votes(String id, String owner, int up, int down, int daysAgo) {
        String likedAt = Instant.now().minus(Duration.ofDays(daysAgo)).toString();
        return IntStream.range(0, up + down)
                .mapToObj(n -> Client.op(
                        "like",
                        "vote",
                        id,
                        "u" + n,
                        "reaction",
                        n < up ? "up" : "down",
                        "owner",
                        owner,
                        "likedAt",
                        likedAt))
                .toList();
    }

    private List<String> top(String type, String options) {
        return Client.objects(api.get("/v1/top/" + type + "/owners?fresh=true&" + options), "items").stream()
                .map(item -> item.getString("user") + " " + item.getLong("likes") + " " + item.getLong("score"))
                .toList();
    }
}
