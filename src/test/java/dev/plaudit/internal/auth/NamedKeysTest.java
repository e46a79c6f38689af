package dev.plaudit.internal.auth;

import static dev.plaudit.testing.Client.likePath;
import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.http.LiveClient.subscribe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Permission;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a key with {@code types} sees of the others. {@link RightsTest} has each key against each route. */
class NamedKeysTest {
    @AutoClose
    private static final TestService SERVICE = TestService.start(Tokens.settings(Tokens.NAMED_KEYS));

    private final Client api = SERVICE.api();
    private final Client forum = api.as(Tokens.FORUM_KEY);

    @BeforeAll
    static void likeOnEachType() {
        SERVICE.api()
                .batch(List.of(
                        op("like", "diary", "1", "kim", "owner", "kim"),
                        op("like", "post", "1", "kim", "owner", "kim"),
                        op("like", "undeclared", "1", "kim", "owner", "kim"),
                        op("like", "reply", "1", "kim"),
                        JsonObject.of("op", "profile", "user", "kim", "name", "Kim")));
        SERVICE.api().flush();
    }

    @Test
    void totalsAndHistoriesAreCutDownToItsTypes() {
        assertThat(api.user("kim").getMap()).containsEntry("given", 4).containsEntry("received", 3);
        assertThat(forum.user("kim").getMap()).containsEntry("given", 2).containsEntry("received", 1);
        assertThat(forum.get("/v1/users/kim?type=reply").getMap())
                .containsEntry("given", 1)
                .containsEntry("received", 0);
        assertThat(types(forum.walk("/v1/users/kim/likes?limit=1"))).containsExactlyInAnyOrder("post", "reply");
    }

    @Test
    void theLogAndTheStatusAreCutDownToItsTypes() {
        assertThat(types(forum.events("&user=kim"))).containsExactlyInAnyOrder("post", "reply");
        assertThat(types(forum.events(""))).containsOnly("post", "reply");
        assertThat(types(Client.objects(forum.get("/v1/events?order=newest"), "items")))
                .containsOnly("post", "reply");
        assertThat(forum.get("/v1/status").getJsonArray("types")).containsExactly("post", "reply");
    }

    @Test
    void anExportHasItsTypesAndNoProfiles() {
        assertThat(api.walk("/v1/export?user=kim")).anyMatch(line -> line.containsKey("profile"));
        assertThat(types(forum.walk("/v1/export?user=kim&limit=1"))).containsExactlyInAnyOrder("post", "post", "reply");
    }

    @Test
    void aCursorOfAnotherKeyOpensNothing() {
        String cursor = api.get("/v1/export?user=kim&limit=1").getString("next");
        while (cursor != null) {
            assertThat(types(Client.objects(forum.get("/v1/export?user=kim&cursor=" + cursor), "items")))
                    .isSubsetOf("post", "reply");
            cursor = api.get("/v1/export?user=kim&limit=1&cursor=" + cursor).getString("next");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | /v1/users/kim?type=post&type=diary |
            GET  | /v1/users/kim/likes?type=diary     |
            GET  | /v1/events?type=diary              |
            GET  | /v1/export?type=diary              |
            POST | /v1/lookup     | {"resources": [{"type": "post", "id": 1}, {"type": "diary", "id": 1}]}
            POST | /v1/admin/warm | {"resources": [{"type": "post", "id": 1}, {"type": "diary", "id": 1}]}
            """)
    void namingAnotherTypeIsForbidden(String method, String path, String body) {
        Client.Reply reply = forum.call(method, path, body);

        assertThat(reply.status()).isEqualTo(403);
        assertThat(reply.json().getString("detail")).contains("only these types: post, reply");
        assertThat(forum.call(
                                method,
                                path.replace("diary", "reply"),
                                body == null ? null : body.replace("diary", "reply"))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aBatchLosesOnlyItsOpsOnOtherTypes() {
        JsonArray ops = JsonArray.of(
                op("like", "post", "batch", "al", "owner", "bo", "likedAt", "2020-01-01T00:00:00Z"),
                op("like", "diary", "batch", "al"),
                op("unlike", "diary", "1", "kim"),
                JsonObject.of("op", "owner", "type", "diary", "id", "1", "owner", "al"),
                JsonObject.of("op", "disown", "type", "diary", "id", "1"));

        List<JsonObject> results = Client.objects(
                forum.call("POST", "/v1/batch", JsonObject.of("ops", ops, "source", "import"))
                        .ok(),
                "results");

        assertThat(results.subList(1, ops.size()))
                .map(result -> result.getJsonObject("error").getString("code"))
                .containsOnly("forbidden");
        assertThat(Client.strings(api.events("&id=batch"), "source")).containsOnly("import");
    }

    @Test
    void theSocketHoldsAKeyToItsTypesAndPermissions() {
        try (LiveClient socket = new LiveClient(SERVICE, Tokens.FORUM_KEY)) {
            socket.ok(subscribe("reply", "socket"));
            assertThat(socket.refusal(subscribe("diary", "1"))).isEqualTo("forbidden");
            assertThat(socket.refusal(op("like", "diary", "1", "al"))).isEqualTo("forbidden");

            socket.ok(LiveClient.auth(Tokens.keyThatMay(Permission.WRITE)));
            socket.ok(op("like", "diary", "socket", "al"));
            assertThat(socket.refusal(subscribe("post", "1"))).isEqualTo("forbidden");
            assertThat(socket.ok(subscribe("post", "1").put("op", "unsubscribe"))
                            .getInteger("subscribed"))
                    .isZero();
        }
    }

    @Test
    void eachAdminCallIsLoggedWithItsKeysNameAndNoUsersId() {
        try (Logs logs = new Logs()) {
            api.as(Tokens.keyThatMay(Permission.ADMIN))
                    .call("DELETE", "/v1/admin/users/a-secret-id")
                    .ok();
            api.call("POST", "/v1/admin/users/a-secret-id/merge", "{\"into\": \"a-secret-id-too\"}")
                    .ok();
            SERVICE.vertx()
                    .eventBus()
                    .request(
                            Addresses.LIKES,
                            JsonObject.of("user", "a-secret-id"),
                            new DeliveryOptions().addHeader("action", "erase"))
                    .await();
            api.user("a-secret-id");

            assertThat(logs.containing("Admin call"))
                    .containsExactly(
                            "Admin call DELETE /v1/admin/users/{user} by key only-admin",
                            "Admin call POST /v1/admin/users/{user}/merge by key auth.apiKeys[0]",
                            "Admin call DELETE /v1/admin/users/{user} by the event bus");
            assertThat(logs.containing("a-secret-id")).isEmpty();
        }
    }

    @Test
    void namedKeysAloneEndOpenMode() {
        try (TestService node = SERVICE.another("auth: {" + Tokens.NAMED_KEYS + "}")) {
            assertThat(node.api()
                            .as(null)
                            .call("PUT", likePath("post", "open", "al"))
                            .status())
                    .isEqualTo(401);
            assertThat(node.api().as(Tokens.FORUM_KEY).count("post", "open")).isZero();
        }
    }

    private static List<String> types(List<JsonObject> items) {
        return Client.strings(items, "type");
    }
}
