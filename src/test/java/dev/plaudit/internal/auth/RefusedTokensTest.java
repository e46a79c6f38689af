package dev.plaudit.internal.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Logs;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RefusedTokensTest {
    private static final Map<String, String> TOKENS_BY_REASON = Map.of(
            "neither a known key nor a JWT", "a-key-that-was-withdrawn",
            "signature", Tokens.hs256(claims(), "another-secret-than-the-service-has"),
            "expired", signed(claims().put("exp", Tokens.inSeconds(-3600))),
            "auth.jwtIssuer", signed(claims().put("iss", "others")),
            "auth.jwtAudience", signed(claims().put("aud", "others")),
            "sub or exp", signed(claims().put("sub", "")));

    @Test
    void eachReasonIsLoggedOnceAndEachRefusalCountedWithoutTheTokenOrAFaultInTheStatus() {
        try (TestService service = TestService.start(Tokens.settings("jwtIssuer: us, jwtAudience: likes"));
                LiveClient socket = new LiveClient(service);
                Logs logs = new Logs()) {
            TOKENS_BY_REASON.forEach((reason, token) -> {
                assertThat(service.api().as(token).call("GET", "/v1/users/me").status())
                        .isEqualTo(401);
                assertThat(socket.refusal(LiveClient.auth(token))).isEqualTo("unauthorized");
                assertThat(logs.containing(reason)).as(reason).hasSize(1);
                assertThat(logs.containing(token)).isEmpty();
            });

            assertThat(service.metric("plaudit_refusals_total")).isEqualTo(2 * TOKENS_BY_REASON.size());
            assertThat(service.api().get("/v1/status").encode()).doesNotContain("token", "refus");
        }
    }

    private static JsonObject claims() {
        return Tokens.claims("me").put("iss", "us").put("aud", "likes");
    }

    private static String signed(JsonObject claims) {
        return Tokens.hs256(claims, Tokens.SECRET);
    }
}
