package dev.plaudit.internal.auth;

import static dev.plaudit.testing.Client.likePath;
import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RateLimitTest {
    private static final String LIMITS = Tokens.settings("writesPerMinute: 4, guestsPerMinute: 2");

    @AutoClose
    private static final TestService DIRECT = TestService.start(LIMITS);

    @AutoClose
    private static final TestService PROXIED =
            DIRECT.another(LIMITS + "http: {trustedProxies: [127.0.0.1, 10.0.0.0/8]}");

    @Test
    void aUsersWritesCountTogetherOnAllNodesAndTransports() {
        String token = Tokens.of("eager");
        DIRECT.api().as(token).like("post", "1", "eager");
        PROXIED.api().as(token).like("post", "2", "eager");
        DIRECT.api().as(token).unlike("post", "1", "eager");
        try (LiveClient socket = new LiveClient(PROXIED, token)) {
            socket.ok(op("like", "post", "3", "eager"));
            assertThat(socket.refusal(op("like", "post", "4", "eager"))).isEqualTo("rate_limited");
        }

        Client.Reply refused = DIRECT.api().as(token).call("PUT", likePath("post", "4", "eager"));
        assertThat(refused.status()).isEqualTo(429);
        assertThat(refused.headers().firstValueAsLong("Retry-After").orElseThrow())
                .isBetween(1L, 60L);
        assertThat(DIRECT.api().as(token).count("post", "4")).isZero();
        assertThat(DIRECT.api().as(Tokens.of("calm")).like("post", "4", "calm").getBoolean("changed"))
                .isTrue();
        assertThat(DIRECT.api().like("post", "4", "eager").getBoolean("changed"))
                .isTrue();
    }

    @Test
    void aBatchCostsOneForEachOpAndARefusedOneCostsNothing() {
        assertThat(Stream.of(3, 2, 1, 1).map(RateLimitTest::sendBatch)).containsExactly(200, 429, 200, 429);
        assertThat(DIRECT.api().user("batcher").getLong("given")).isEqualTo(4);
    }

    @Test
    void aBatchLargerThanTheWholeAllowanceIsNotToldToRetry() {
        JsonObject batch = JsonObject.of("ops", Collections.nCopies(5, op("like", "story", "large", "greedy")));

        Client.Reply refused = DIRECT.api().as(Tokens.of("greedy")).call("POST", "/v1/batch", batch);

        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.json().getString("detail")).contains("at most 4", "auth.writesPerMinute");
        assertThat(refused.headers().firstValue("Retry-After")).isEmpty();
    }

    @Test
    void aClientCannotChooseItsAddressWhereNoProxyIsTrusted() {
        try (Logs logs = new Logs()) {
            assertThat(newGuests(DIRECT, "192.0.2.1", "192.0.2.2", "192.0.2.3")).containsExactly(200, 200, 429);
            assertThat(PROXIED.api().as(null).call("POST", "/v1/guests").status())
                    .isEqualTo(429);
            assertThat(logs.containing("set http.trustedProxies"))
                    .as("from the node that trusts none")
                    .hasSize(1);
        }
        assertThat(DIRECT.api().call("POST", "/v1/guests").status()).isEqualTo(200);
    }

    @Test
    void behindTrustedProxiesTheLastUntrustedHopCounts() {
        assertThat(newGuests(
                        PROXIED,
                        "198.51.100.1",
                        "198.51.100.1:4000, 10.1.2.3",
                        "192.0.2.9, 198.51.100.1",
                        "198.51.100.2"))
                .containsExactly(200, 200, 429, 200);
    }

    @Test
    void anIpv6NetworkCountsAsOneAddress() {
        assertThat(newGuests(PROXIED, "2001:db8::1", "[2001:db8::2]:4000", "2001:db8::3", "2001:db8:0:1::1"))
                .containsExactly(200, 200, 429, 200);
    }

    private static int sendBatch(int size) {
        List<JsonObject> ops = IntStream.range(0, size)
                .mapToObj(n -> op("like", "story", size + "-" + n, "batcher"))
                .toList();
        return PROXIED.api()
                .as(Tokens.of("batcher"))
                .call("POST", "/v1/batch", JsonObject.of("ops", ops))
                .status();
    }

    private static List<Integer> newGuests(TestService node, String... forwardedFor) {
        return Stream.of(forwardedFor)
                .map(hops -> node.api()
                        .as(null)
                        .call("POST", "/v1/guests", null, "X-Forwarded-For", hops)
                        .status())
                .toList();
    }
}
