package dev.plaudit.internal.like.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class UserReportsTest {

    private static final String VOTES = "types: {vote: {reactions: [up, down], weights: {down: %d}}}";

    @AutoClose
    private final TestService service = TestService.start(VOTES.formatted(-1));

    private final Client api = service.api();

    @Test
    void totalsAreLimitedToTypesAndKarmaFollowsTheWeightsAtOnce() {
        api.batch(List.of(
                Client.op("like", "vote", "1", "a", "reaction", "down", "owner", "zoe"),
                Client.op("like", "vote", "1", "zoe", "reaction", "down"),
                Client.op("like", "post", "1", "zoe", "owner", "zoe"),
                Client.op("like", "photo", "1", "a", "owner", "zoe")));

        assertThat(totals("")).containsExactly(2L, 4L, 0L);
        assertThat(totals("?type=vote")).containsExactly(1L, 2L, -2L);
        assertThat(totals("?type=vote&type=photo")).containsExactly(1L, 3L, -1L);

        service.restart(VOTES.formatted(-10));
        assertThat(totals("")).containsExactly(2L, 4L, -18L);
    }

    @Test
    void aHistoryByARareReactionComesInShortPagesThatMissNothing() {
        api.batch(IntStream.range(0, 2500)
                .mapToObj(n -> Client.op(
                        "like",
                        "vote",
                        "r" + n,
                        "a",
                        "reaction",
                        n == 0 || n == 1999 || n == 2000 ? "down" : "up",
                        "likedAt",
                        Instant.ofEpochSecond(1_600_000_000L + n).toString()))
                .toList());
        String path = "/v1/users/a/likes?reaction=down&order=oldest";

        assertThat(Client.strings(Client.objects(api.get(path), "items"), "id")).containsExactly("r0", "r1999");
        assertThat(Client.strings(api.walk(path), "id")).containsExactly("r0", "r1999", "r2000");
        assertThat(Client.strings(api.walk(path + "&limit=1"), "id")).containsExactly("r0", "r1999", "r2000");
    }

    private List<Long> totals(String options) {
        JsonObject totals = api.get("/v1/users/zoe" + options);
        return Stream.of("given", "received", "score").map(totals::getLong).toList();
    }
}
