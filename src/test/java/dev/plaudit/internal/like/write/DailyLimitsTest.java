package dev.plaudit.internal.like.write;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The limits that bind end users over time, on two nodes: {@code perDay}, guests' limits and {@code undoWithin}. */
class DailyLimitsTest {
    private static final String SETTINGS = """
            auth: {apiKeys: [%s], jwtSecret: %s, writesPerMinute: 10000, guestLikesPerResource: 3, guestLikesPerDay: 5}
            types:
              vote: {reactions: [up, down], perDay: 5}
              page: {guests: true}
              final: {reactions: [up, down], undoWithin: 5m}
            """.formatted(Tokens.API_KEY, Tokens.SECRET);

    @AutoClose
    private static final TestService DIRECT = TestService.start(SETTINGS);

    @AutoClose
    private static final TestService PROXIED = DIRECT.another(SETTINGS + "http: {trustedProxies: [127.0.0.1]}");

    private final Client api = DIRECT.api();

    @BeforeEach
    void keepClearOfMidnight() {
        awaiting("the next day").until(() -> secondsToMidnight() > 20);
    }

    @Test
    void racingLikesOnTwoNodesSpendTheDaysAllowanceExactly() {
        List<String> outcomes =
                Crowd.together(30, n -> onEitherNode(n, "racer").attempt(op("like", "vote", "race-" + n, "racer")));

        assertThat(outcomes)
                .containsOnly("changed", "daily_limit")
                .filteredOn("changed"::equals)
                .hasSize(5);
        assertThat(api.user("racer").getLong("given")).isEqualTo(5);
    }

    @Test
    void racingRepeatsOfOneLikeCostOne() {
        List<String> outcomes =
                Crowd.together(12, n -> onEitherNode(n, "twin").attempt(op("like", "vote", "same", "twin")));

        assertThat(outcomes).containsOnly("changed", "unchanged").containsOnlyOnce("changed");
        assertThat(onEitherNode(0, "twin").like("vote", "same", "twin").getInteger("remainingToday"))
                .isEqualTo(4);
    }

    @Test
    void onlyANewLikeCostsAndInABatchOnlyThatOpIsRefused() {
        Client me = onEitherNode(0, "me");
        api.set("vote", "locked", JsonObject.of("locked", true));
        api.like("vote", "by-key", "me");
        List<JsonObject> ops = new ArrayList<>(List.of(
                op("like", "vote", "1", "me"),
                op("like", "vote", "1", "me"),
                op("like", "vote", "1", "me", "reaction", "down"),
                op("unlike", "vote", "1", "me"),
                op("like", "vote", "locked", "me")));
        IntStream.rangeClosed(1, 5).forEach(n -> ops.add(op("like", "vote", "" + n, "me")));
        ops.add(op("unlike", "vote", "2", "me"));

        assertThat(Client.objects(
                        me.call("POST", "/v1/batch", JsonObject.of("ops", ops)).ok(), "results"))
                .map(result ->
                        result.containsKey("error") ? Client.outcome(result) : "" + result.getInteger("remainingToday"))
                .containsExactly("4", "4", "4", "4", "locked", "3", "2", "1", "0", "daily_limit", "0");
        try (LiveClient socket = new LiveClient(PROXIED, me.token())) {
            assertThat(socket.refusal(op("addReaction", "vote", "6", "me", "reaction", "up")))
                    .isEqualTo("daily_limit");
        }
        assertThat(me.write(op("like", "vote", "6", "me"))
                        .headers()
                        .firstValueAsLong("Retry-After")
                        .orElseThrow())
                .isCloseTo(secondsToMidnight(), Offset.offset(15L));
        assertThat(api.like("vote", "6", "me").getMap()).doesNotContainKey("remainingToday");
    }

    @Test
    void theGuestsOfOneAddressShareTheirLimits() {
        assertThat(Stream.of("a", "a", "a", "a", "b", "c", "d"))
                .map(id -> likeAsNewGuest(id, "198.51.100.1"))
                .containsExactly("changed", "changed", "changed", "daily_limit", "changed", "changed", "daily_limit");
        assertThat(likeAsNewGuest("a", "198.51.100.2")).isEqualTo("changed");
        assertThat(api.count("page", "a")).isEqualTo(4);
    }

    @Test
    void guestsCountTogetherOnEveryTransportAndTheLogNamesTheProxySetting() {
        List<JsonObject> guests = Stream.generate(
                        () -> api.call("POST", "/v1/guests").ok())
                .limit(4)
                .toList();
        IntFunction<JsonObject> like =
                n -> op("like", "page", "shared", guests.get(n).getString("user"));
        IntFunction<Client> guest =
                n -> (n % 2 == 0 ? DIRECT : PROXIED).api().as(guests.get(n).getString("token"));
        try (Logs logs = new Logs();
                LiveClient socket = new LiveClient(DIRECT)) {
            guest.apply(0).write(like.apply(0)).ok();
            guest.apply(1).batch(List.of(like.apply(1)));
            socket.ok(LiveClient.auth(guests.get(2).getString("token")));
            socket.ok(like.apply(2));

            assertThat(guest.apply(3).attempt(like.apply(3))).isEqualTo("daily_limit");
            assertThat(logs.containing("set http.trustedProxies"))
                    .as("from a node that trusts one")
                    .isEmpty();
            socket.ok(LiveClient.auth(guests.get(3).getString("token")));
            assertThat(socket.refusal(like.apply(3))).isEqualTo("daily_limit");
            assertThat(logs.containing("set http.trustedProxies")).hasSize(1);
        }
        assertThat(onEitherNode(0, "member").attempt(op("like", "page", "shared", "member")))
                .isEqualTo("changed");
    }

    @Test
    void anOldVoteIsFinalOnEveryTransportAlsoWhenOnlyMySqlHoldsIt() {
        Client me = onEitherNode(1, "voter");
        api.batch(List.of(op(
                "like",
                "final",
                "old",
                "voter",
                "likedAt",
                Instant.now().minusSeconds(301).toString())));
        me.like("final", "new", "voter");
        DIRECT.emptyRedis();

        assertThat(Stream.of(
                        op("unlike", "final", "old", "voter"),
                        op("like", "final", "old", "voter", "reaction", "down"),
                        op("removeReaction", "final", "old", "voter", "reaction", "up")))
                .allSatisfy(change -> {
                    JsonObject batch = me.call("POST", "/v1/batch", JsonObject.of("ops", List.of(change)))
                            .ok();
                    assertThat(Client.outcome(Client.objects(batch, "results").get(0)))
                            .isEqualTo("too_late");
                    assertThat(me.attempt(change)).isEqualTo("too_late");
                    try (LiveClient socket = new LiveClient(DIRECT, me.token())) {
                        assertThat(socket.refusal(change)).isEqualTo("too_late");
                    }
                });
        assertThat(me.attempt(op("like", "final", "old", "voter"))).isEqualTo("unchanged");
        assertThat(me.attempt(op("unlike", "final", "new", "voter"))).isEqualTo("changed");
        assertThat(api.attempt(op("unlike", "final", "old", "voter"))).isEqualTo("changed");
    }

    private static Client onEitherNode(int n, String user) {
        return (n % 2 == 0 ? DIRECT : PROXIED).api().as(Tokens.of(user));
    }

    private static String likeAsNewGuest(String id, String address) {
        JsonObject body = JsonObject.of("ops", List.of(JsonObject.of("op", "like", "type", "page", "id", id)));
        JsonObject guest = PROXIED.api()
                .as(null)
                .call("POST", "/v1/guests", body, "X-Forwarded-For", address)
                .ok();
        return Client.outcome(Client.objects(guest, "results").get(0));
    }

    private static long secondsToMidnight() {
        return 86_400 - Instant.now().getEpochSecond() % 86_400;
    }
}
