package dev.plaudit.internal.auth;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.http.LiveClient.subscribe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a type's settings, and those of tokens, allow callers with no key. */
class EndUserSettingsTest {
    private static final String PREVIOUS_SECRET = "the-secret-that-is-being-replaced";

    @AutoClose
    private static final TestService SERVICE =
            TestService.start("""
            auth:
              apiKeys: [%s]
              jwtSecret: %s
              jwtPreviousSecret: %s
              jwtScopesClaim: groups
              writesPerMinute: 100000
            types:
              chat: {reactions: ["+1"], anyReaction: true}
              notes: {anyReaction: text}
              page: {publicReads: true, idPrefixes: [/blog/, /docs/]}
              proxied: {endUsers: read}
              internal: {endUsers: none, publicReads: true, guests: true}
            """.formatted(Tokens.API_KEY, Tokens.SECRET, PREVIOUS_SECRET));

    private final Client api = SERVICE.api();
    private final Client me = api.as(Tokens.of("me"));
    private final Client nobody = api.as(null);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "+1",
                "🎉",
                "❤️",
                "❤",
                "👍🏿",
                "👩🏽‍💻",
                "👨‍👩‍👧‍👦",
                "🇳🇿",
                "#️⃣",
                "🏳️‍🌈",
                "🏴󠁧󠁢󠁷󠁬󠁳󠁿",
                "👩🏻‍❤️‍💋‍👨🏿",
                "🫨"
            })
    void anEndUserSendsAListedReactionOrOneEmoji(String reaction) {
        assertThat(onEveryTransport(op("addReaction", "chat", "1", "me", "reaction", reaction)))
                .isEqualTo("200");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "buy.example",
                "1",
                "#",
                "🎉🎉",
                "🎉 ",
                "🎉\u200d🎉",
                "🎉\u0301",
                "\u202e🎉",
                "🇳",
                "🇿🇿",
                "🎉🏿",
                "//",
                "🏴\udb40\udc68\udb40\udc69\udb40\udc7f"
            })
    void otherTextTakesAKeyOrATypeThatAllowsIt(String text) {
        assertThat(onEveryTransport(op("like", "chat", "2", "me", "reaction", text)))
                .isEqualTo("400");
        assertThat(onEveryTransport(op("like", "notes", "2", "me", "reaction", text)))
                .isEqualTo("200");
        assertThat(api.attempt(op("like", "chat", "2", "me", "reaction", text))).isEqualTo("changed");
        assertThat(me.attempt(op("removeReaction", "chat", "2", "me", "reaction", text)))
                .isEqualTo("changed");
    }

    @Test
    void anIdWithAnotherPrefixCanBeUnlikedButNotLiked() {
        assertThat(onEveryTransport(op("like", "page", "/docs/a", "me"))).isEqualTo("200");
        assertThat(onEveryTransport(op("like", "page", "/spam/blog/a", "me"))).isEqualTo("404 id_prefix");
        assertThat(onEveryTransport(op("addReaction", "page", "/Blog/a", "me", "reaction", "like")))
                .isEqualTo("404 id_prefix");
        api.like("page", "/old", "me");
        assertThat(me.attempt(op("unlike", "page", "/old", "me"))).isEqualTo("changed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"like", "addReaction", "removeReaction"})
    void aTypeThatEndUsersOnlyReadIsWrittenByTheBackend(String kind) {
        assertThat(onEveryTransport(op(kind, "proxied", kind, "me", "reaction", "like")))
                .isEqualTo("403 read_only");
        api.like("proxied", kind, "me");
        assertThat(onEveryTransport(op("unlike", "proxied", kind, "me"))).isEqualTo("403 read_only");
        assertThat(me.likers("proxied", kind)).containsExactly("me");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/v1/types/%s",
                "/v1/resources/%s/1",
                "/v1/resources/%s/1/likes",
                "/v1/top/%s",
                "/v1/users/me/likes?type=%s"
            })
    void aTypeWithNoEndUsersIsAnsweredAsAnUndeclaredOne(String path) {
        for (Client caller : List.of(me, nobody)) {
            Client.Reply internal = caller.call("GET", path.formatted("internal"), null, "X-Request-Id", "same");
            Client.Reply undeclared = caller.call("GET", path.formatted("undeclared"), null, "X-Request-Id", "same");
            assertThat(internal.status()).isIn(401, 403);
            assertThat(internal.text()).isEqualTo(undeclared.text());
        }
    }

    @Test
    void aTypeWithNoEndUsersIsLeftOutOfTheirTotals() {
        api.batch(Stream.of("internal", "undeclared", "page")
                .map(type -> op("like", type, "/blog/own", "author", "owner", "author"))
                .toList());

        assertThat(api.as(Tokens.of("author")).user("author").getMap())
                .containsAllEntriesOf(Map.of("given", 1, "received", 1, "score", 1));
        assertThat(api.user("author").getLong("received")).isEqualTo(3);
    }

    @Test
    void aTypeWithNoEndUsersTakesNoWritesAndMakesNoGuests() {
        assertThat(onEveryTransport(op("like", "internal", "1", "me"))).isEqualTo("403");
        assertThat(nobody.call("POST", "/v1/guests").status()).isEqualTo(401);
    }

    @Test
    void onePublicTypeOpensNoOther() {
        assertThat(nobody.count("page", "/blog/a")).isZero();
        assertThat(nobody.call("GET", "/v1/resources/chat/1").status()).isEqualTo(401);
        try (LiveClient visitor = new LiveClient(SERVICE)) {
            visitor.ok(subscribe("page", "/blog/a"));
            assertThat(visitor.refusal(subscribe("chat", "1"))).isEqualTo("unauthorized");
        }
    }

    @Test
    void aTypeMayStayClosedWhereTheOthersArePublic() {
        try (TestService node = SERVICE.another(
                Tokens.settings("publicReads: true").replace("story: {}", "story: {publicReads: false}"))) {
            assertThat(Stream.of("post", "story"))
                    .map(type -> node.api()
                            .as(null)
                            .call("GET", "/v1/resources/" + type + "/1")
                            .status())
                    .containsExactly(200, 401);
        }
    }

    @Test
    void thePreviousSecretSignsTokensToo() {
        assertThat(Stream.of(Tokens.SECRET, PREVIOUS_SECRET, "a-secret-that-was-never-set"))
                .map(secret -> api.as(Tokens.hs256(Tokens.claims("me"), secret))
                        .call("GET", "/v1/users/me")
                        .status())
                .containsExactly(200, 200, 401);
    }

    @Test
    void theClaimOfScopesIsAListOfAtMost200Strings() {
        assertThat(readWithGroups(Collections.nCopies(200, "staff")).status()).isEqualTo(200);
        assertThat(List.of("staff", List.of(7), JsonObject.of("staff", true), Collections.nCopies(201, "staff")))
                .map(claim -> readWithGroups(claim).json())
                .map(problem -> problem.getInteger("status") + " " + problem.getString("detail"))
                .containsOnly("401 the token's groups must be a list of at most 200 strings");
    }

    private Client.Reply readWithGroups(Object groups) {
        return api.as(Tokens.hs256(Tokens.claims("me").put("groups", groups), Tokens.SECRET))
                .call("GET", "/v1/resources/chat/1");
    }

    /** The status and the reason, which must be the same over REST, in a batch and on a socket. */
    private String onEveryTransport(JsonObject op) {
        try (LiveClient socket = new LiveClient(SERVICE, me.token())) {
            socket.send(op);
            JsonObject batch = me.call("POST", "/v1/batch", JsonObject.of("ops", List.of(op)))
                    .ok();
            Set<String> outcomes = Stream.of(
                            socket.nextReply(),
                            Client.objects(batch, "results").get(0),
                            me.write(op).json())
                    .map(answer -> answer.getJsonObject("error", answer))
                    .map(answer -> (answer.getInteger("status", 200) + " " + answer.getString("reason", "")).strip())
                    .collect(Collectors.toSet());
            assertThat(outcomes).hasSize(1);
            return outcomes.iterator().next();
        }
    }
}
