package dev.plaudit.internal.like.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortsTest {
    private static final String SETTINGS = """
        types:
          comment: {reactions: [up, down], weights: {down: -1}, sorts: [best, controversial]}
          link: {reactions: [up, down], weights: {down: -1}, sorts: [hot]}
          film: {reactions: [star], maxAmount: 5, rating: true, sorts: [rating]}
          later: {reactions: [up, down], weights: {down: -1}, sorts: [%s]}
        """;

    @AutoClose
    private static final TestService SERVICE = TestService.start(SETTINGS.formatted(""));

    private final Client api = SERVICE.api();

    @Test
    void commentsAreSortedWithinTheirParentTheirOwnerAndTheirType() {
        vote("comment", "lone", 1, 0, JsonObject.of("parent", "p"));
        vote("comment", "sure", 10, 1, JsonObject.of("parent", "p", "owner", "zoe"));
        vote("comment", "split", 0, 30, JsonObject.of("parent", "p", "owner", "zoe", "base", 40));
        vote("comment", "none", 0, 0, JsonObject.of("parent", "p"));
        vote("comment", "bad", 0, 7, JsonObject.of("parent", "p"));
        vote("comment", "stray", 2, 2, JsonObject.of("parent", "q"));

        assertThat(ranking("comment?parent=p&by=best"))
                .containsExactly("sure 0.7395", "split 0.4948", "lone 0.3784", "bad 0.0000", "none 0.0000");
        assertThat(ranking("comment?owner=zoe&by=controversial")).containsExactly("split 24.2005", "sure 1.2710");
        assertThat(ranking("comment?by=controversial"))
                .startsWith("split 24.2005", "stray 4.0000", "sure 1.2710")
                .hasSize(6);

        api.set("comment", "sure", JsonObject.of("parent", "q"));
        api.unlike("comment", "stray", "u0");
        assertThat(ranking("comment?parent=q&by=controversial")).containsExactly("stray 1.7321", "sure 1.2710");
        assertThat(api.verify(false)).isEmpty();
    }

    @Test
    void oneRatingDoesNotTopTheChart() {
        api.batch(IntStream.range(0, 21)
                .mapToObj(n -> Client.op(
                        "addReaction",
                        "film",
                        n == 20 ? "lone" : "loved",
                        "u" + n,
                        "reaction",
                        "star",
                        "amount",
                        5 - n % 2))
                .toList());

        assertThat(ranking("film?by=rating")).containsExactly("loved 4.2000", "lone 3.3333");
    }

    @Test
    void aSortIsBuiltWhenItIsListedAndDroppedWhenItIsNot() {
        vote("later", "1", 10, 1, JsonObject.of("parent", "p"));
        api.get("/v1/ranking/later?parent=p");
        assertThat(sortRows("later")).isZero();

        try (MySqlLock held = SERVICE.lock("SELECT 1 FROM plaudit_folded_types WHERE type = 'later' FOR UPDATE")) {
            SERVICE.restart(SETTINGS.formatted("best"));
            assertThat(api.call("GET", "/v1/ranking/later?by=best").ok().getBoolean("fresh"))
                    .isFalse();
            assertThat(api.call("GET", "/v1/ranking/later?parent=p").ok().getBoolean("fresh"))
                    .isTrue();
        }
        assertThat(ranking("later?by=best")).containsExactly("1 0.7395");

        SERVICE.restart(SETTINGS.formatted(""));
        await().until(() -> sortRows("later") == 0);
    }

    @Test
    void aWholeTypeIsRankedFromTheFirstRequestOn() {
        api.batch(List.of(
                Client.op("like", "post", "a", "x"),
                Client.op("like", "post", "b", "x"),
                Client.op("like", "post", "b", "y"),
                Client.op("like", "post", "gone", "x")));
        api.get("/v1/top/post?fresh=true");
        assertThat(sortRows("post")).isZero();

        assertThat(ids("post?by=score")).containsExactly("b", "a", "gone");

        api.admin("DELETE", "/resources/post/gone", null, "removed");
        api.like("post", "c", "x");
        assertThat(ids("post?by=likes")).containsExactly("b", "a", "c");
        api.set("post", "c", JsonObject.of("base", 5));
        assertThat(ids("post?by=score")).containsExactly("c", "b", "a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ranking/link?by=best              | types.link.sorts
        ranking/link?by=new               | by must be one of likes, score, hot, best, controversial, rating
        ranking/link?parent=p&owner=o     | parent and owner cannot be used together
        ranking/link?createdAfter=monday  | createdAfter must be an RFC 3339 time
        ranking/comment?cursor=s.AAAA     | cursor must be
        top/link?by=hot                   | by must be one of likes, score
        top/link/owners?window=1y         | window must be one of
        """)
    void aBadValueIsRefusedByName(String path, String detail) {
        JsonObject problem = api.call("GET", "/v1/" + path).json();

        assertThat(problem.getInteger("status")).isEqualTo(400);
        assertThat(problem.getString("detail")).contains(detail);
    }

    private void vote(String type, String id, int up, int down, JsonObject attributes) {
        api.set(type, id, attributes);
        api.batch(IntStream.range(0, up + down)
                .mapToObj(n -> Client.op("like", type, id, "u" + n, "reaction", n < up ? "up" : "down"))
                .toList());
    }

    private static long sortRows(String type) {
        return SERVICE.number("SELECT COUNT(*) FROM plaudit_sort_values WHERE type = '" + type + "'");
    }

    private List<String> ids(String list) {
        return Client.strings(api.walk("/v1/ranking/" + list + "&limit=2"), "id");
    }

    private List<String> ranking(String list) {
        return api.walk("/v1/ranking/" + list + "&limit=2").stream()
                .map(item -> String.format(Locale.ROOT, "%s %.4f", item.getString("id"), item.getDouble("sortValue")))
                .toList();
    }
}
