package dev.plaudit.internal.auth;

import static dev.plaudit.testing.Patiently.awaiting;
import static dev.plaudit.testing.http.LiveClient.auth;
import static dev.plaudit.testing.http.LiveClient.subscribe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TcpProxy;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.SampleRequest;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import io.vertx.core.json.pointer.JsonPointer;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a scope or a trashing takes effect, and that it never fails open. {@link DisclosureTest} has what it hides. */
class ScopesTest {
    private static final String SETTINGS = Tokens.settings("publicReads: true");
    private static final JsonObject STAFF = JsonObject.of("scope", "staff");

    @AutoClose
    private static final TestService SERVICE = TestService.start(SETTINGS);

    @AutoClose
    private static final TestService OTHER = SERVICE.another(SETTINGS);

    private final Client api = SERVICE.api();
    private final Client member = OTHER.api().as(Tokens.inScopes("ann", "staff", "more"));
    private final Client outsider = OTHER.api().as(Tokens.inScopes("bo", "other"));

    static Stream<SampleRequest> routesOfOneResource() {
        return SampleRequest.ofEveryRoute().stream()
                .filter(sample -> sample.route().path().matches("/v1/resources/.*\\{id}(?!/owner).*")
                        && !sample.method().equals("PATCH"));
    }

    @ParameterizedTest
    @MethodSource("routesOfOneResource")
    void everyRouteOfAResourceRefusesAnOutsiderAndAllOnceItIsTrashed(SampleRequest sample) {
        String name = sample.route().name();
        Client inside = member.as(Tokens.inScopes(name, "staff"));
        api.set("post", name, STAFF);
        assertThat(outcome(sample.send(inside, name))).isEqualTo("200");
        assertThat(outcome(sample.send(member.as(Tokens.of(name)), name))).isEqualTo("403 scope");

        api.set("post", name, JsonObject.of("trashed", true));
        assertThat(outcome(sample.send(inside, name))).isEqualTo("404 trashed");
        assertThat(outcome(sample.send(member.as(Tokens.of(name)), name))).isEqualTo("403 scope");
    }

    /** The other node's copy holds the resource, and may be a second behind for those who do not need it fresh. */
    @ParameterizedTest
    @ValueSource(strings = {"/v1/resources/post/ID?", "/v1/resources/post?id=ID&", "/v1/resources/post/ID/likes?"})
    void aScopeHoldsOnEveryNodeAsSoonAsItIsAnswered(String path) {
        String url = path.replace("ID", "quick") + "fresh=false";
        api.like("post", "quick", "ann");
        for (int round = 0; round < 8; round++) {
            api.set("post", "quick", JsonObject.of("scope", null));
            IntStream.range(0, 3)
                    .forEach(n -> assertThat(outcome(outsider.call("GET", url))).isEqualTo("200"));
            api.set("post", "quick", STAFF);
            assertThat(outcome(outsider.call("GET", url))).isEqualTo("403 scope");
        }
    }

    @Test
    void aScopeOutlivesRedisAndTheCallersOwnHistoryKeepsIt() {
        outsider.like("post", "lost", "bo");
        api.set("post", "lost", STAFF);
        SERVICE.emptyRedis();

        assertThat(reads(outsider, "lost")).containsOnly("403 scope");
        assertThat(reads(member, "lost")).containsOnly("200");
        assertThat(outcome(outsider.as(null).call("GET", "/v1/resources/post/lost")))
                .isEqualTo("403 scope");
        assertThat(Client.strings(outsider.walk("/v1/users/bo/likes?limit=10"), "id"))
                .contains("lost");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PLAUDIT_MYSQL_URL", "PLAUDIT_REDIS_URL"})
    void aNodeThatHasLostAStoreDoesNotFailOpen(String variable) {
        api.like("post", variable, "ann");
        api.set("post", variable, STAFF);
        String url = SERVICE.environment().get(variable);
        try (TcpProxy link = new TcpProxy(URI.create(url).getPort());
                TestService node = SERVICE.another(SETTINGS, Map.of(variable, link.url(url)))) {
            SERVICE.emptyRedis();
            link.close();

            assertThat(reads(node.api().as(outsider.token()), variable)).isSubsetOf("403 scope", "503");
            assertThat(outcome(node.api()
                            .as(member.token())
                            .call("GET", "/v1/resources/post/" + variable + "/likes?fresh=false")))
                    .isEqualTo(variable.contains("REDIS") ? "200" : "503");
        }
    }

    @Test
    void aSubscribeWithOneResourceOutOfReachTakesNone() {
        api.set("post", "secret", STAFF);
        try (LiveClient inside = new LiveClient(OTHER, member.token());
                LiveClient outside = new LiveClient(OTHER)) {
            inside.ok(subscribe("post", "secret"));
            assertThat(outside.refusal(subscribe("post", "beside", "secret"))).isEqualTo("forbidden");
            assertThat(outside.ok(subscribe("post")).getInteger("subscribed")).isZero();
            assertThat(outside.frames()).map(frame -> frame.getString("event")).containsOnly("reply");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            scope   | {"scope": "staff"}
            trashed | {"trashed": true}
            """)
    void aSocketGetsNoCountFromTheChangeOn(String reason, String attributes) {
        String id = "watched-" + reason;
        api.like("post", id, "ann");
        try (LiveClient outside = new LiveClient(OTHER, outsider.token());
                LiveClient backend = new LiveClient(OTHER, Tokens.API_KEY)) {
            outside.ok(subscribe("post", id));
            backend.ok(subscribe("post", id));

            long changed = api.set("post", id, new JsonObject(attributes)).getLong("version");
            api.unlike("post", id, "ann");

            backend.awaitCount(id, 0);
            awaitUnsubscribed(outside, id, reason);
            assertThat(outside.counts(id)).isNotEmpty().allMatch(count -> count.getLong("version") < changed);
        }
    }

    @Test
    void aNewTokenLosesTheScopesThatItLacks() {
        api.set("post", "left", STAFF);
        api.set("post", "kept", JsonObject.of("scope", "more"));
        try (LiveClient socket = new LiveClient(OTHER, member.token())) {
            socket.ok(subscribe("post", "left", "kept"));

            socket.ok(auth(Tokens.inScopes("ann", "more")));
            assertThat(socket.ok(subscribe("post")).getInteger("subscribed")).isEqualTo(1);

            api.like("post", "left", "ann");
            api.like("post", "kept", "ann");
            socket.awaitCount("kept", 1);
            assertThat(socket.counts("left"))
                    .map(count -> count.getLong("count"))
                    .containsOnly(0L);
            assertThat(socket.events("unsubscribed", "left")).hasSize(1);
        }
    }

    private static void awaitUnsubscribed(LiveClient socket, String id, String reason) {
        awaiting("the subscription ends")
                .untilAsserted(() -> assertThat(socket.events("unsubscribed", id))
                        .map(event -> event.getJsonObject("error").getString("reason"))
                        .containsExactly(reason));
        assertThat(socket.ok(subscribe("post")).getInteger("subscribed")).isZero();
    }

    private static List<String> reads(Client caller, String id) {
        String lookup = "{\"resources\": [{\"type\": \"post\", \"id\": \"" + id + "\"}], \"likers\": {}}";
        Stream<Client.Reply> gets = Stream.of("/ID?", "?id=ID&", "/ID/likes?", "/ID/series?from=" + Moment.now() + "&")
                .map(path -> caller.call("GET", "/v1/resources/post" + path.replace("ID", id) + "fresh=false"));
        return Stream.concat(gets, Stream.of(caller.call("POST", "/v1/lookup?fresh=false", lookup)))
                .map(ScopesTest::outcome)
                .toList();
    }

    /** The status and the reason, of the answer or of a feed's first item. */
    private static String outcome(Client.Reply reply) {
        JsonObject answer = reply.json();
        JsonObject problem = (JsonObject) JsonPointer.from("/items/0/error").queryJsonOrDefault(answer, answer);
        return (problem.getInteger("status", 200) + " " + problem.getString("reason", "")).strip();
    }
}
