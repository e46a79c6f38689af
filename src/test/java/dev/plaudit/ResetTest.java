package dev.plaudit;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.mysql.TableEngines;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The reset of {@code dev --ephemeral}. */
class ResetTest {
    private static final String SETTINGS =
            Tokens.settings("guestLikesPerDay: 1, " + Tokens.NAMED_KEYS) + "eventLoops: 2";
    private static final String RESET = "/v1/admin/reset";

    @AutoClose
    private static final TestService SERVICE = TestService.start(SETTINGS, Node::startResettable);

    private final Client api = SERVICE.api();

    @Test
    void nothingIsLeftInTheTablesInRedisOrInTheNode() {
        JsonObject guest = api.as(null).call("POST", "/v1/guests").ok();
        for (int round = 0; round < 3; round++) {
            api.as(guest.getString("token")).like("post", "1", guest.getString("user"));
            api.batch(List.of(
                    op("like", "post", "1", "ann", "owner", "zoe"),
                    op("like", "post", "2", "troll"),
                    JsonObject.of("op", "profile", "user", "zoe", "name", "Zoe")));
            api.block("troll", true);
            api.set("post", "2", JsonObject.of("locked", true));
            awaiting("the top list is folded")
                    .until(() -> !api.get("/v1/top/post").getJsonArray("items").isEmpty());
            assertThat(IntStream.range(0, 5).mapToObj(read -> api.count("post", "1")))
                    .containsOnly(2L);
            api.like("post", "unflushed", "ann");

            assertThat(api.call("POST", RESET).ok()).isEqualTo(JsonObject.of("done", true));

            assertThat(Stream.of("1", "unflushed"))
                    .map(id -> api.count("post", id))
                    .containsOnly(0L);
            assertThat(api.get("/v1/top/post").getJsonArray("items")).isEmpty();
            assertThat(api.get("/v1/export").encode()).doesNotContain("zoe", "ann");
            assertThat(api.user("zoe").getLong("received")).isZero();
            assertThat(api.events("")).isEmpty();
        }
        assertThat(api.get("/v1/status").getJsonArray("problems")).isEmpty();
        assertThat(SERVICE.metric("plaudit_data_losses_total")).isZero();
        assertThat(api.verify(false)).isEmpty();
    }

    @Test
    void everyTableIsKnown() {
        assertThat(SERVICE.sql("SHOW TABLES"))
                .map(row -> row.get(0).replace("plaudit_", ""))
                .filteredOn(table -> !table.equals("migrations"))
                .containsExactlyInAnyOrderElementsOf(TableEngines.TABLES);
    }

    @Test
    void resetsTakeTurnsAndCloseTheSockets() {
        try (LiveClient socket = new LiveClient(SERVICE, Tokens.API_KEY)) {
            socket.ok(LiveClient.subscribe("post", "watched"));

            assertThat(Crowd.together(3, n -> api.call("POST", RESET).status())).containsOnly(200);
            assertThat(socket.awaitClose()).isEqualTo(1012);
        }
        assertThat(api.call("GET", "/health/ready").status()).isEqualTo(200);
    }

    @Test
    void itTakesAnAdminOfAllTypesAndANodeThatIsMadeForIt() {
        assertThat(Stream.of(null, Tokens.of("ann"), Tokens.READ_KEY, Tokens.FORUM_KEY))
                .map(token -> api.as(token).call("POST", RESET).status())
                .containsExactly(401, 403, 403, 403);
        try (TestService ordinary = SERVICE.another(SETTINGS)) {
            assertThat(ordinary.api().call("POST", RESET).status()).isEqualTo(404);
        }
    }
}
