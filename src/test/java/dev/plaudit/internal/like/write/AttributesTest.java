package dev.plaudit.internal.like.write;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttributesTest {
    private static final String SETTINGS = """
   flush: {interval: 5s}
   auth: {apiKeys: [%s], jwtSecret: %s}
   types: {strict: {selfLikes: false, registered: true, guests: true}}
   """.formatted(Tokens.API_KEY, Tokens.SECRET);

    @AutoClose
    private static final TestService SERVICE = TestService.start(SETTINGS);

    private final Client api = SERVICE.api();

    @Test
    void eachChangeIsLoggedAsAnOwnerWithAllAttributesAndARepeatIsNot() {
        api.set("post", "logged", JsonObject.of("owner", "o", "parent", 7, "base", 0));
        api.set("post", "logged", JsonObject.of("parent", "7"));
        api.set("post", "logged", new JsonObject());
        assertThat(api.set("post", "logged", JsonObject.of("owner", null, "locked", true))
                        .getMap())
                .containsAllEntriesOf(Map.of("parent", "7", "base", 0, "locked", true))
                .doesNotContainKey("owner");
        assertThat(api.events("&id=logged"))
                .map(change -> Stream.of("op", "owner", "parent", "base", "locked")
                        .map(change::getString)
                        .collect(Collectors.joining(" ")))
                .containsExactly("owner o 7 0 null", "owner null 7 0 true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'base': -1}",
                "{'base': 1000000000}",
                "{'base': '1'}",
                "{'locked': 1}",
                "{'parent': ''}",
                "{'count': null, 'score': 1}"
            })
    void aValueThatBreaksARuleIsRefused(String body) {
        assertThat(api.call("PATCH", "/v1/resources/post/1", body.replace('\'', '"'))
                        .status())
                .isEqualTo(400);
    }

    @Test
    void aLockIsInMySqlWhenItIsAnsweredAlsoFromABatch() {
        api.set("post", "alone", JsonObject.of("locked", true));
        assertThat(SERVICE.number("SELECT locked FROM plaudit_resources WHERE resource_id = 'alone'"))
                .isEqualTo(1);
        api.batch(List.of(JsonObject.of("op", "set", "type", "post", "id", "batched", "locked", true)));
        assertThat(SERVICE.number("SELECT locked FROM plaudit_resources WHERE resource_id = 'batched'"))
                .isEqualTo(1);
        SERVICE.emptyRedis();
        assertThat(api.write(op("like", "post", "alone", "u")).status()).isEqualTo(409);
    }

    @Test
    void onlyKeysLikeAResourceThatIsNotRegistered() {
        Client me = api.as(Tokens.of("me"));
        JsonObject guest = api.as(null).call("POST", "/v1/guests").ok();
        JsonObject like = op("like", "strict", "new", "me");
        assertThat(me.attempt(like)).isEqualTo("not_found");
        assertThat(Client.objects(
                        me.call("POST", "/v1/batch", JsonObject.of("ops", List.of(like)))
                                .ok(),
                        "results"))
                .map(Client::outcome)
                .containsExactly("not_found");
        assertThat(api.as(guest.getString("token")).attempt(op("like", "strict", "new", guest.getString("user"))))
                .isEqualTo("not_found");
        assertThat(me.attempt(op("unlike", "strict", "new", "me"))).isEqualTo("unchanged");
        assertThat(api.attempt(op("like", "strict", "new", "other"))).isEqualTo("changed");
        api.set("strict", "new", JsonObject.of("parent", "p"));
        assertThat(me.attempt(like)).isEqualTo("changed");
    }

    @Test
    void aRefusedLikeOfOnesOwnRecordsNoOwner() {
        assertThat(api.attempt(op("like", "strict", "own", "u", "owner", "u"))).isEqualTo("forbidden");
        assertThat(api.summary("strict", "own").getString("owner")).isNull();
    }

    @Test
    void aBaseCountsInKarmaAndInTheTopOfAllTimeByScoreOnly() {
        api.set("page", "old", JsonObject.of("owner", "writer", "base", 120));
        api.like("page", "new", "u");
        assertThat(api.user("writer").getMap()).containsEntry("received", 0).containsEntry("score", 120);
        await().untilAsserted(() -> assertThat(Stream.of("window=all&by=score", "window=all", "window=30d&by=score"))
                .map(options -> Client.strings(Client.objects(api.get("/v1/top/page?" + options), "items"), "score"))
                .containsExactly(List.of("120", "1"), List.of("1"), List.of("1")));
    }
}
