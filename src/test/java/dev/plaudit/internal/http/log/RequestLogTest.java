package dev.plaudit.internal.http.log;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestServers;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestLogTest {
    @AutoClose
    private static final TestService SERVICE = TestService.start(
            Tokens.settings("") + "logging: {access: true}\nhttp: {corsOrigins: ['https://site.example']}");

    @AutoClose
    private final Logs logs = new Logs();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/v1/resources/post/1",
                "/v1/resources/post/1?unknown=1",
                "/v1/nothing",
                "/nothing",
                "/widget.js",
                "/health/live"
            })
    void aCallersIdIsInTheAnswerTheProblemAndOneLine(String path) {
        String id = "mine-" + Integer.toHexString(path.hashCode());

        Client.Reply reply = SERVICE.api().call("GET", path, null, RequestIds.HEADER, id);

        assertThat(idOf(reply)).isEqualTo(id);
        if (reply.status() != 200) {
            assertThat(reply.json().getString("requestId")).isEqualTo(id);
        }
        assertThat(lineOf(id)).contains("status=\"" + reply.status());
    }

    @Test
    void anIdIsMadeInPlaceOfOneThatWouldNeedEscaping() {
        String first = idOf(SERVICE.api().call("GET", "/health/live", null, RequestIds.HEADER, "a\" status=\"200"));
        String second = idOf(SERVICE.api().call("GET", "/health/live", null, RequestIds.HEADER, "x".repeat(129)));

        assertThat(first).matches("[0-9a-f]{16}").isNotEqualTo(second);
        assertThat(second).hasSize(16);
    }

    @Test
    void aLineHasTheRouteAndNeitherIdsNorCredentials() {
        String token = Tokens.of("private-user");
        Client.Reply reply = SERVICE.api()
                .as(token)
                .call(
                        "PUT",
                        "/v1/resources/post/private-post/likes/private-user",
                        null,
                        "Origin",
                        "https://site.example");

        assertThat(reply.headers().firstValue("Access-Control-Expose-Headers").orElseThrow())
                .contains(RequestIds.HEADER);
        assertThat(lineOf(idOf(reply)))
                .contains("PUT /v1/resources/{type}/{id}/likes/{user} 200", "client=\"127.0.0.1\"", "caller=\"user\"")
                .doesNotContain("private-", token);
    }

    @Test
    void aPreflightToAWrongPathLeavesNoIdEither() {
        Client.Reply reply = SERVICE.api()
                .call(
                        "OPTIONS",
                        "/api/v1/users/private-user",
                        null,
                        "Origin",
                        "https://site.example",
                        "Access-Control-Request-Method",
                        "GET");

        assertThat(lineOf(idOf(reply))).contains("OPTIONS - 20").doesNotContain("private-");
    }

    @Test
    void withNoAccessLogOnlyTheServicesOwnFailuresAreLogged() {
        try (RedisServer redis = TestServers.redis();
                TestService quiet = TestService.start("", redis.url(), SharedServers.newDatabase())) {
            String good = idOf(quiet.api().call("PUT", "/v1/resources/post/1/likes/ann"));
            redis.kill();
            String bad = idOf(quiet.api().call("PUT", "/v1/resources/post/1/likes/bob"));

            assertThat(lineOf(bad)).contains("503", "code=\"unavailable\"", "cause=");
            assertThat(logs.containing(good)).isEmpty();
        }
    }

    private String lineOf(String id) {
        awaiting("the line is written").until(() -> !logs.containing(id).isEmpty());
        assertThat(logs.containing(id)).hasSize(1);
        return logs.containing(id).get(0);
    }

    private static String idOf(Client.Reply reply) {
        return reply.headers().firstValue(RequestIds.HEADER).orElseThrow();
    }
}
