package dev.plaudit.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.RawHttp;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OriginsTest {
    private static final String LISTED = "https://listed.example";
    private static final String OTHER = "https://other.example";
    private static final String CORS = "http: {corsOrigins: ['" + LISTED + "']}\n";
    private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";
    private static final String LIKE = "/v1/resources/post/1/likes/me";

    @AutoClose
    private static final TestService OPEN = TestService.start(CORS);

    @AutoClose
    private static final TestService GUARDED = TestService.start(CORS + Tokens.settings(""));

    @Test
    void aListedOriginPassesItsPreflightWithNoCredentials() {
        Client.Reply reply = preflight(LISTED);
        assertThat(reply.status()).isEqualTo(204);
        assertThat(header(reply, ALLOW_ORIGIN)).isEqualTo(LISTED);
        assertThat(header(reply, "Access-Control-Allow-Methods")).contains("PUT", "DELETE");
        assertThat(header(reply, "Access-Control-Allow-Headers")).containsIgnoringCase("authorization");
        assertThat(header(reply, "Access-Control-Allow-Credentials")).isNull();
    }

    @Test
    void aListedOriginCanReadARefusalAndWhenToRetry() {
        Client.Reply reply = GUARDED.api().as(null).call("PUT", LIKE, null, "Origin", LISTED);
        assertThat(reply.status()).isEqualTo(401);
        assertThat(header(reply, ALLOW_ORIGIN)).isEqualTo(LISTED);
        assertThat(header(reply, "Access-Control-Expose-Headers")).containsIgnoringCase("retry-after");
    }

    @ParameterizedTest
    @ValueSource(strings = {OTHER, LISTED + ".other.example", "http://listed.example", "null"})
    void noOtherOriginIsAllowed(String origin) {
        assertThat(header(preflight(origin), ALLOW_ORIGIN)).isNull();
        assertThat(header(GUARDED.api().call("GET", LIKE, null, "Origin", origin), ALLOW_ORIGIN))
                .isNull();
    }

    @Test
    void anOpenServiceRefusesOtherSitesPages() {
        Client api = OPEN.api();
        JsonObject batch = JsonObject.of("ops", JsonArray.of(Client.op("like", "post", "forged", "me")));
        assertThat(api.call("POST", "/v1/batch", batch, "Origin", OTHER, "Content-Type", "text/plain")
                        .status())
                .isEqualTo(403);
        assertThat(api.count("post", "forged")).isZero();
        assertThatThrownBy(() -> new LiveClient(OPEN, "Origin", OTHER))
                .hasMessageContaining("WebSocketHandshakeException");

        assertThat(api.call("PUT", LIKE, null, "Origin", OPEN.url()).status()).isEqualTo(200);
        assertThat(api.call("PUT", LIKE, null, "Origin", LISTED).status()).isEqualTo(200);
    }

    @Test
    void anOpenServiceAnswersOnlyToALoopbackName() throws IOException {
        assertThat(RawHttp.exchange(OPEN, "GET /health/live", "other.example"))
                .startsWith("HTTP/1.1 403")
                .contains("auth.apiKeys");
        assertThat(RawHttp.exchange(OPEN, "GET /health/live", "localhost:8080")).startsWith("HTTP/1.1 200");
        assertThat(RawHttp.exchange(OPEN, "GET /health/live", "[::1]:8080")).startsWith("HTTP/1.1 200");
        assertThat(RawHttp.exchange(GUARDED, "GET /health/live", "other.example"))
                .startsWith("HTTP/1.1 200");
    }

    private static Client.Reply preflight(String origin) {
        return GUARDED.api()
                .as(null)
                .call("OPTIONS", LIKE, null, "Origin", origin, "Access-Control-Request-Method", "PUT");
    }

    private static String header(Client.Reply reply, String name) {
        return reply.headers().firstValue(name).orElse(null);
    }
}
