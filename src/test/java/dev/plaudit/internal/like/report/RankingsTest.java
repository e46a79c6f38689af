package dev.plaudit.internal.like.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RankingsTest {

    private static final String VOTES = "types: {vote: {reactions: [up, down], weights: {down: %d}}}";

    @AutoClose
    private final TestService service = TestService.start(VOTES.formatted(-1));

    private final Client api = service.api();

    @Test
    void anOwnersResourcesAreRankedAtOnceWithTiesByIdAndTheUnlikedIncluded() {
        vote();

        assertThat(ranking("vote?owner=zoe&by=likes")).containsExactly("a", "c", "b", "d");
        assertThat(ranking("vote?owner=zoe")).containsExactly("c", "b", "d", "a");
        JsonObject page = api.get("/v1/ranking/vote?owner=zoe&by=likes&viewer=z&limit=2");
        assertThat(page.getBoolean("fresh")).isTrue();
        assertThat(Client.strings(Client.objects(page, "items"), "reaction")).containsExactly("down", null);
        assertThat(Client.strings(Client.objects(page, "items"), "score")).containsExactly("-3", "2");

        api.batch(List.of(owner("vote", "c", "kim")));
        assertThat(ranking("vote?owner=zoe")).containsExactly("b", "d", "a");
        assertThat(ranking("vote?owner=kim")).containsExactly("c");
        assertThat(ranking("unknown?owner=kim")).isEmpty();
    }

    @Test
    void aPlainTypeIsRankedByScoreAlsoOnceItIsNoLongerPlain() {
        api.batch(List.of(
                Client.op("like", "post", "a", "x", "owner", "zoe"),
                Client.op("like", "post", "b", "x", "owner", "zoe"),
                Client.op("like", "post", "b", "y")));
        assertThat(ranking("post?owner=zoe&by=score")).containsExactly("b", "a");

        service.restart("types: {post: {weights: {like: -1}}}");

        assertThat(ranking("post?owner=zoe&by=score")).containsExactly("a", "b");
    }

    @Test
    void receivedListsWhatWasLikedLastAcrossTypes() {
        api.batch(IntStream.range(0, 150)
                .mapToObj(n -> Client.op(
                        "like",
                        "post",
                        "old",
                        "u" + n,
                        "owner",
                        "zoe",
                        "likedAt",
                        Instant.ofEpochSecond(1_600_000_000L + n).toString()))
                .toList());
        api.batch(List.of(
                Client.op("like", "photo", "p", "ann", "owner", "zoe"),
                Client.op("like", "post", "gone", "ann", "owner", "zoe")));
        assertThat(received("")).containsExactlyInAnyOrder("gone", "p", "old").endsWith("old");

        api.like("post", "old", "late");
        api.unlike("post", "gone", "ann");
        api.batch(List.of(Client.op("like", "photo", "p", "backdated", "likedAt", "2010-01-01T00:00:00Z")));

        assertThat(received("")).containsExactly("old", "p");
        assertThat(received("&type=photo")).containsExactly("p");
        JsonObject first = Client.objects(
                        api.get("/v1/users/zoe/received?since=" + Instant.ofEpochSecond(1_600_000_147L)), "items")
                .get(0);
        assertThat(Client.strings(Client.objects(first, "likers"), "user")).containsExactly("late", "u149", "u148");
        assertThat(first.getMap()).containsEntry("new", 3).containsEntry("count", 151);
        assertThat(Client.strings(api.walk("/v1/users/zoe/received?since=1999-01-01T00:00:00Z"), "new"))
                .containsExactly("100", "2");
    }

    @Test
    void anEndUsersReceivedListLeavesOutPrivateAndUndeclaredTypes() {
        service.restart(Tokens.settings(""));
        Client backend = service.api();
        backend.batch(Stream.of("post", "diary", "undeclared")
                .map(type -> Client.op("like", type, type, "ann", "owner", "me"))
                .toList());

        assertThat(Client.strings(backend.as(Tokens.of("me")).walk("/v1/users/me/received?limit=5"), "id"))
                .containsExactly("post");
    }

    private void vote() {
        api.batch(Stream.of("d", "c", "b", "a")
                .map(id -> owner("vote", id, "zoe"))
                .toList());
        api.batch(Stream.concat(
                        Stream.of("x", "y").map(user -> Client.op("like", "vote", "c", user)),
                        Stream.of("x", "y", "z").map(user -> Client.op("like", "vote", "a", user, "reaction", "down")))
                .toList());
    }

    private static JsonObject owner(String type, String id, String owner) {
        return JsonObject.of("op", "owner", "type", type, "id", id, "owner", owner);
    }

    private List<String> ranking(String list) {
        return Client.strings(api.walk("/v1/ranking/" + list + "&limit=1"), "id");
    }

    private List<String> received(String options) {
        return Client.strings(api.walk("/v1/users/zoe/received?limit=1" + options), "id");
    }
}
