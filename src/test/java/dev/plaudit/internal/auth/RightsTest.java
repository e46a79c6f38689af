package dev.plaudit.internal.auth;

import static dev.plaudit.testing.Client.likePath;
import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.config.Permission;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.SampleRequest;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RightsTest {
    /**
     * A user and a guest act as themselves, and a stranger as someone else. Junk is a key that was never set. The next
     * four are named keys with one permission each. The forum's key reaches the posts that are asked for, and the shop's
     * does not. A route with no row fails.
     */
    private static final String TABLE = """
                                                          key rkey user guest stranger nobody public junk read write admin metrics forum shop
            PUT /v1/resources/{type}/{id}/likes/{user}    200 403  200  200   403      401    401    401  403  200   403   403     200   403
            PUT /v1/resources/{type}/{id}/likes/{user}/{reaction} 200 403  200  200   403      401    401    401  403  200   403   403     200   403
            DELETE /v1/resources/{type}/{id}/likes/{user} 200 403  200  200   403      401    401    401  403  200   403   403     200   403
            DELETE /v1/resources/{type}/{id}/likes/{user}/{reaction} 200 403  200  200   403      401    401    401  403  200   403   403     200   403
            GET /v1/resources/{type}/{id}/likes/{user}    200 200  200  200   403      401    401    401  200  403   403   403     200   403
            GET /v1/resources/{type}                      200 200  200  200   200      401    200    401  200  403   403   403     200   403
            GET /v1/resources/{type}/{id}                 200 200  200  200   200      401    200    401  200  403   403   403     200   403
            GET /v1/resources/{type}/{id}/likes           200 200  200  200   200      401    401    401  200  403   403   403     200   403
            PUT /v1/resources/{type}/{id}/owner           200 403  403  403   403      401    401    401  403  200   403   403     200   403
            PATCH /v1/resources/{type}/{id}               200 403  403  403   403      401    401    401  403  200   403   403     200   403
            POST /v1/lookup                               200 200  200  200   200      401    200    401  200  403   403   403     200   403
            POST /v1/batch                                200 403  200  200   200      401    401    401  403  200   403   403     200   200
            GET /v1/users/{user}                          200 200  200  200   403      401    401    401  200  403   403   403     200   200
            GET /v1/users/{user}/likes                    200 200  200  200   403      401    401    401  200  403   403   403     200   200
            PUT /v1/users/{user}/profile                  200 403  403  403   403      401    401    401  403  200   403   403     200   200
            GET /v1/top/{type}                            200 200  200  200   200      401    401    401  200  403   403   403     200   403
            GET /v1/top/{type}/owners                     200 200  200  200   200      401    401    401  200  403   403   403     200   403
            GET /v1/ranking/{type}                        200 200  200  200   200      401    401    401  200  403   403   403     200   403
            GET /v1/users/{user}/received                 200 200  200  200   403      401    401    401  200  403   403   403     200   200
            GET /v1/users/{user}/series                   200 200  200  200   403      401    401    401  200  403   403   403     200   200
            GET /v1/resources/{type}/{id}/series          200 200  200  200   200      401    200    401  200  403   403   403     200   403
            GET /v1/events                                200 200  403  403   403      401    401    401  200  403   403   403     200   200
            GET /v1/export                                200 200  403  403   403      401    401    401  200  403   403   403     200   200
            GET /v1/status                                200 200  403  403   403      401    401    401  403  403   403   200     200   200
            DELETE /v1/admin/resources/{type}/{id}        200 403  403  403   403      401    401    401  403  403   200   403     200   403
            POST /v1/admin/resources/{type}/{id}/merge    200 403  403  403   403      401    401    401  403  403   200   403     200   403
            DELETE /v1/admin/users/{user}                 200 403  403  403   403      401    401    401  403  403   200   403     403   403
            POST /v1/admin/users/{user}/merge             200 403  403  403   403      401    401    401  403  403   200   403     403   403
            PUT /v1/admin/users/{user}/block              200 403  403  403   403      401    401    401  403  403   200   403     403   403
            DELETE /v1/admin/users/{user}/block           200 403  403  403   403      401    401    401  403  403   200   403     403   403
            GET /v1/admin/blocks                          200 403  403  403   403      401    401    401  403  403   200   403     403   403
            GET /v1/admin/users/{user}/affinity           200 403  403  403   403      401    401    401  403  403   200   403     200   200
            POST /v1/admin/moderation                     200 403  403  403   403      401    401    401  403  403   200   403     403   403
            POST /v1/admin/webhooks/{name}/seek           200 403  403  403   403      401    401    401  403  403   200   403     403   403
            POST /v1/admin/warm                           200 403  403  403   403      401    401    401  403  403   200   403     403   403
            POST /v1/admin/verify                         200 403  403  403   403      401    401    401  403  403   200   403     403   403
            GET /v1/types/{type}                          200 200  200  200   200      200    200    401  200  200   200   200     200   403
            POST /v1/guests                               200 200  200  200   200      200    200    401  200  200   200   200     200   200
            GET /v1/key                                   200 200  403  403   403      401    401    401  200  200   200   200     200   200
            GET /v1/live                                  400 400  400  400   400      400    400    401  400  400   400   400     400   400
            GET /health/live                              200 200  200  200   200      200    200    200  200  200   200   200     200   200
            GET /health/ready                             200 200  200  200   200      200    200    200  200  200   200   200     200   200
            GET /metrics                                  200 200  403  403   403      401    401    401  403  403   403   200     200   200
            GET /openapi.json                             200 200  200  200   200      200    200    200  200  200   200   200     200   200
            """;

    private static final String SETTINGS =
            SampleRequest.WEBHOOK + Tokens.settings("guestsPerMinute: 1000, " + Tokens.NAMED_KEYS);

    @AutoClose
    private static final TestService SERVICE = TestService.start(SETTINGS);

    @AutoClose
    private static final TestService PUBLIC =
            SERVICE.another(Tokens.settings("guestsPerMinute: 1000, publicReads: true"));

    private final Client api = SERVICE.api();
    private final Client me = api.as(Tokens.of("me"));
    private final Client anyone = PUBLIC.api().as(null);

    @ParameterizedTest
    @MethodSource("dev.plaudit.testing.http.SampleRequest#ofEveryRoute")
    void eachKindOfCallerGetsWhatTheTableSays(SampleRequest sample) {
        JsonObject guest = newGuest();
        String found = Stream.of(
                        sample.send(api, "u"),
                        sample.send(api.as(Tokens.READ_KEY), "u"),
                        sample.send(api.as(Tokens.of("u")), "u"),
                        sample.send(api.as(guest.getString("token")), guest.getString("user")),
                        sample.send(api.as(Tokens.of("stranger")), "u"),
                        sample.send(api.as(null), "u"),
                        sample.send(anyone, "u"),
                        sample.send(api.as(Tokens.API_KEY + "x"), "u"),
                        sample.send(api.as(Tokens.keyThatMay(Permission.READ)), "u"),
                        sample.send(api.as(Tokens.keyThatMay(Permission.WRITE)), "u"),
                        sample.send(api.as(Tokens.keyThatMay(Permission.ADMIN)), "u"),
                        sample.send(api.as(Tokens.keyThatMay(Permission.METRICS)), "u"),
                        sample.send(api.as(Tokens.FORUM_KEY), "u"),
                        sample.send(api.as(Tokens.SHOP_KEY), "u"))
                .map(reply -> " " + reply.status())
                .collect(Collectors.joining());

        assertThat(TABLE.lines().map(row -> row.replaceAll(" +", " ")).filter(row -> row.startsWith(sample + " ")))
                .containsExactly(sample + found);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PUT    | /v1/resources/undeclared/1/likes/me |
            DELETE | /v1/resources/undeclared/1/likes/me |
            PUT    | /v1/resources/post/1/likes/me       | {"owner": "me"}
            POST   | /v1/batch                           | {"source": "import", "ops": []}
            GET    | /v1/resources/undeclared/1          |
            GET    | /v1/resources/post/1?viewer=you     |
            GET    | /v1/resources/post?id=1&viewer=you  |
            GET    | /v1/resources/diary/1/likes         |
            GET    | /v1/top/diary                       |
            GET    | /v1/ranking/diary?owner=me          |
            GET    | /v1/ranking/post?owner=me&viewer=you |
            GET    | /v1/users/me/received?type=undeclared |
            GET    | /v1/resources/undeclared/1/series?from=2024-01-01T00:00:00Z&to=2024-01-02T00:00:00Z |
            GET    | /v1/types/undeclared                |
            GET    | /v1/users/me/likes?type=undeclared  |
            POST   | /v1/lookup | {"resources": [{"type": "post", "id": 1}, {"type": "undeclared", "id": 1}]}
            POST   | /v1/lookup | {"resources": [{"type": "diary", "id": 1}], "likers": {"among": ["you"]}}
            """)
    void aTokenAndThePublicGoNoFurther(String method, String path, String body) {
        assertThat(me.call(method, path, body).status()).isEqualTo(403);
        assertThat(anyone.call(method, path, body).status()).isEqualTo(401);
    }

    @Test
    void thePublicSeesCountsButNoViewerAndNoLikers() {
        api.like("diary", "public", "someone");
        assertThat(anyone.count("diary", "public")).isEqualTo(1);
        assertThat(anyone.call("GET", "/v1/resources/post/1?viewer=someone")
                        .headers()
                        .firstValue("WWW-Authenticate"))
                .hasValue("Bearer");
        assertThat(anyone.call("POST", "/v1/lookup", """
                {"resources": [{"type": "post", "id": 1}], "likers": {}}""").status()).isEqualTo(401);
    }

    @Test
    void privateLikersAreCountedAndShownToKeysOnly() {
        assertThat(me.like("diary", "secret", "me").getLong("count")).isEqualTo(1);
        assertThat(api.as(Tokens.READ_KEY).likers("diary", "secret")).containsExactly("me");
        assertThat(me.call("GET", "/v1/resources/diary/secret/likes").status()).isEqualTo(403);
    }

    @Test
    void eachOpOfABatchIsJudgedAlone() {
        JsonArray ops = JsonArray.of(
                op("like", "post", "batch", "me"),
                op("like", "post", "batch", "you"),
                op("unlike", "post", "batch", "you"),
                op("like", "undeclared", "batch", "me"),
                op("like", "story", "batch", "me", "owner", "me"),
                op("like", "story", "batch", "me", "likedAt", "2020-01-01T00:00:00Z"),
                JsonObject.of("op", "owner", "type", "post", "id", "batch", "owner", "me"),
                JsonObject.of("op", "disown", "type", "post", "id", "batch"),
                JsonObject.of("op", "profile", "user", "me", "name", "Me"));
        List<JsonObject> results = Client.objects(
                me.call("POST", "/v1/batch", JsonObject.of("ops", ops)).ok(), "results");

        assertThat(results.subList(1, ops.size()))
                .map(result -> result.getJsonObject("error").getString("code"))
                .containsOnly("forbidden");
        assertThat(Client.strings(api.events("&id=batch"), "user")).containsExactly("me");
    }

    @Test
    void aHistoryLeavesOutTypesThatTheTokenCannotReach() {
        api.like("story", "1", "historian");
        api.like("undeclared", "1", "historian");
        List<JsonObject> history = api.as(Tokens.of("historian")).walk("/v1/users/historian/likes?limit=1");
        assertThat(Client.strings(history, "type")).containsExactly("story");
    }

    @Test
    void aGuestIsKnownToEveryNodeAndReachesOnlyTypesWithGuests() {
        JsonObject made = newGuest();
        String user = made.getString("user");
        Client guest = PUBLIC.api().as(made.getString("token"));

        assertThat(guest.like("post", "guests", user).getBoolean("changed")).isTrue();
        assertThat(guest.call("PUT", likePath("story", "guests", user)).status())
                .isEqualTo(403);
        assertThat(guest.call("PUT", likePath("post", "guests", newGuest().getString("user")))
                        .status())
                .isEqualTo(403);
    }

    @Test
    void nobodyBecomesAGuestWhereNoTypeHasThem() {
        try (TestService node = SERVICE.another(SETTINGS.replace("guests: true", "guests: false"))) {
            assertThat(node.api().as(null).call("POST", "/v1/guests").status()).isEqualTo(401);
        }
    }

    @Test
    void aTokenNeedsTheSecretASubjectAndAFutureExpiry() {
        JsonObject claims = Tokens.claims("me");
        List<String> bad = List.of(
                Tokens.hs256(claims, "some-other-secret-entirely"),
                Tokens.hs256(claims, Tokens.API_KEY),
                Tokens.unsigned(claims),
                Tokens.hs256(JsonObject.of("sub", "me"), Tokens.SECRET),
                Tokens.hs256(JsonObject.of("exp", Tokens.inSeconds(60)), Tokens.SECRET),
                Tokens.hs256(claims.copy().put("exp", Tokens.inSeconds(-1)), Tokens.SECRET),
                Tokens.hs256(claims.copy().put("exp", "never"), Tokens.SECRET),
                Tokens.hs256(claims.copy().put("nbf", Tokens.inSeconds(600)), Tokens.SECRET),
                Tokens.of("x".repeat(129)),
                "a.b.c",
                "...");
        assertThat(bad).allSatisfy(token -> {
            Client.Reply reply = api.as(token).call("GET", "/v1/resources/post/1");
            assertThat(reply.status()).isEqualTo(401);
            assertThat(reply.text()).doesNotContain(token);
        });
    }

    @Test
    void aNumericSubjectMeansItsDigits() {
        Client numbered = api.as(Tokens.hs256(Tokens.claims(1234567890123L), Tokens.SECRET));
        assertThat(numbered.like("post", "numbers", "1234567890123").getBoolean("liked"))
                .isTrue();
    }

    @Test
    void onlyTheBearerSchemeIsTakenInAnyCase() {
        Client bare = api.as(null);
        assertThat(bare.call("GET", "/v1/status", null, "Authorization", "bearer " + Tokens.API_KEY)
                        .status())
                .isEqualTo(200);
        assertThat(bare.call("GET", "/v1/status", null, "Authorization", Tokens.API_KEY)
                        .status())
                .isEqualTo(401);
    }

    private JsonObject newGuest() {
        return api.as(null).call("POST", "/v1/guests").ok();
    }
}
