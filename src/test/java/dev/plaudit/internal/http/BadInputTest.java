package dev.plaudit.internal.http;

import static dev.plaudit.testing.Client.likePath;
import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.RawHttp;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
    @AutoClose
    private static final TestService SERVICE = TestService.start("flush: {interval: 20ms}");

    private static final Client API = SERVICE.api();

    /** R stands for a resource's path. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PUT /v1/resources/Post/1/likes/u |                                    | type must match
            PUT /v1/resources/-a/1/likes/u   |                                    | type must match
            PUT /v1/resources/a//likes/u     |                                    | empty or a dot segment
            PUT R/likes/u/                   |                                    | empty or a dot segment
            DELETE R/likes/%2E%2E            |                                    | empty or a dot segment
            PUT R/likes/.                    |                                    | empty or a dot segment
            PUT R/likes/%FF                  |                                    | percent-encoded UTF-8
            PUT R/likes/%C0%AF               |                                    | percent-encoded UTF-8
            PUT R/likes/%ED%A0%80            |                                    | percent-encoded UTF-8
            PUT R/likes/a%00b                |                                    | user must not contain control
            PUT R/likes/a%0Ab                |                                    | user must not contain control
            PUT R/likes/u?durable=yes        |                                    | durable must be true or false
            PUT R/likes/u?user=v             |                                    | user is not a field or option
            PUT R/likes/u?reaction=like      |                                    | reaction is not a field or option
            PUT R/likes/u                    | {"user": "v"}                      | user is not a field or option
            PUT R/likes/u                    | {"durable": true}                  | durable is not a field or option
            PUT R/likes/u                    | {"likedAt": "2020-01-01T00:00:00Z"} | likedAt is not a field or option
            PUT R/likes/u                    | {"reaction": "love"}               | reaction must be one of like
            PUT R/likes/u                    | {"reaction": 1}                    | reaction must be a string
            PUT R/likes/u                    | {"owner": 1.0}                     | owner must be a string or an integer
            PUT R/likes/u                    | {"owner": true}                    | owner must be a string or an integer
            PUT R/likes/u                    | {"owner": ""}                      | owner must be 1 to 128 bytes
            PUT R/likes/u                    | {"owner": ".."}                    | owner must not be . or ..
            PUT R/likes/u                    | {"owner": "\\ud800"}               | owner must be valid Unicode
            PUT R/likes/u                    | {"owner": "a", "owner": "b"}       | no name twice
            PUT R/likes/u                    | {"owner":                          | must be one JSON object
            PUT R/likes/u                    | {} {}                              | must be one JSON object
            PUT R/likes/u                    | []                                 | must be one JSON object
            PUT R/likes/u                    | null                               | must be one JSON object
            PUT R/likes/u                    | reaction=like                      | must be one JSON object
            PUT R/owner                      |                                    | owner is required
            PUT /v1/users/u/profile          | {"name": "U", "avatarUrl": "ftp://a"} | avatarUrl must be an http
            POST /v1/batch                   | {"ops": {}}                        | ops must be a list
            POST /v1/batch                   | {"ops": [], "source": "admin"}     | source must be one of
            POST /v1/lookup                  | {"resources": [{"type": "a"}]}     | id is required
            POST /v1/lookup                  | {"resources": [], "likers": {"limit": 2.9}} | limit must be a whole number
            POST /v1/admin/users/u/merge     | {"into": "u"}                      | into must be another user
            POST /v1/admin/warm              | {}                                 | either resources or top
            POST /v1/admin/verify            | {"cursor": "junk"}                 | cursor must be
            GET R?viewer=a&viewer=b          |                                    | viewer must be given once
            GET R?viewer=%FF                 |                                    | percent-encoded UTF-8
            GET R/likes?limit=0              |                                    | limit must be a whole number from 1 to 100
            GET R/likes?limit=101            |                                    | limit must be a whole number from 1 to 100
            GET R/likes?limit=99999999999999999999 |                              | limit must be a whole number
            GET R/likes?order=random         |                                    | order must be one of
            GET R/likes?cursor=junk          |                                    | cursor must be
            GET R/likes?cursor=junk&page=2   |                                    | cannot be used together
            GET R/likes?limit=100&page=101   |                                    | page must be a whole number from 1 to 100
            GET /v1/resources/a              |                                    | id is required
            GET /v1/top/a?window=2h          |                                    | window must be one of
            GET /v1/events?after=-1          |                                    | after must be
            GET /v1/events?wait=31           |                                    | wait must be a whole number from 0 to 30
            GET /v1/export?cursor=junk       |                                    | cursor must be
            """)
    void aBadRequestIsToldItsFaultAndChangesNothing(String request, String body, String detail) {
        String[] parts = request.replace(" R", " /v1/resources/a/1").split(" ", 2);
        assertRefused(() -> API.call(parts[0], parts[1], body), 400, detail);
    }

    @Test
    void whatIsOneOverALimitIsRefused() {
        assertRefused(() -> API.call("PUT", likePath("t".repeat(33), "1", "u")), 400, "type must match");
        assertRefused(() -> API.call("PUT", likePath("a", "é".repeat(128), "u")), 400, "id must be 1 to 255 bytes");
        assertRefused(() -> API.call("PUT", likePath("a", "1", "u".repeat(129))), 400, "user must be 1 to 128 bytes");
        assertRefused(() -> API.call("GET", "/v1/resources/a?" + "id=1&".repeat(101)), 400, "at most 100");
        JsonObject batch = JsonObject.of("ops", Collections.nCopies(1001, op("like", "a", "1", "u")));
        assertRefused(() -> API.call("POST", "/v1/batch", batch), 400, "ops must be a list of at most 1000");
        JsonObject friends =
                JsonObject.of("resources", List.of(), "likers", JsonObject.of("among", Collections.nCopies(5001, "u")));
        assertRefused(() -> API.call("POST", "/v1/lookup", friends), 400, "among must be a list of at most 5000");
        assertRefused(() -> API.call("PUT", likePath("a", "1", "u"), padded(JsonBodies.MAX_BYTES + 1)), 413, "1 MiB");
        assertRefused(() -> API.call("PUT", likePath("a", "1", "u"), "{\"owner\":" + "[".repeat(100_000)), 400, "JSON");
    }

    @Test
    void theLargestLegalRequestsFit() {
        String type = "t".repeat(32);
        String id = "語".repeat(85);
        String user = "é".repeat(64);
        assertThat(API.batch(Collections.nCopies(1000, op("like", type, id, user, "owner", user))))
                .hasSize(1000);

        JsonObject feed = API.get(Client.path("/v1/resources/%s?viewer=%s", type, user)
                + Client.path("&id=%s", id).repeat(100));
        assertThat(Client.objects(feed, "items")).hasSize(100).allMatch(item -> item.getBoolean("liked"));

        JsonObject lookup = JsonObject.of(
                "resources", Collections.nCopies(100, JsonObject.of("type", type, "id", id)),
                "likers", JsonObject.of("limit", 100, "among", Collections.nCopies(5000, user)));
        assertThat(Client.objects(API.call("POST", "/v1/lookup", lookup).ok(), "items"))
                .hasSize(100)
                .allMatch(item -> item.getInteger("likersCount") == 1);
        assertThat(API.call("PUT", likePath(type, id, user), padded(JsonBodies.MAX_BYTES))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void unknownPathsAndMethodsAreProblemsToo() {
        assertRefused(() -> API.call("GET", "/v1/nothing"), 404, "no such path");
        assertRefused(() -> API.call("GET", "/nothing"), 404, "no such path");
        assertRefused(() -> API.call("GET", "/eventbus/info"), 404, "no such path");
        assertRefused(() -> API.call("PUT", "/v1/resources/a/b/c/likes/u"), 404, "%2F");
        assertRefused(() -> API.call("POST", likePath("a", "1", "u")), 405, "PUT, DELETE, GET");
        assertRefused(() -> API.call("POST", "/docs"), 405, "GET");
        assertThat(API.call("GET", "/v1/batch").headers().firstValue("Allow")).hasValue("POST");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PUT /v1/resources/a/1/likes/%zz",
                "PUT /v1/resources/a/1/likes/%",
                "PUT /v1/resources/a/1/likes/\u00ff",
                "GET /v1/resources/a/1?viewer=%z",
                "GET /%zz",
                "GET /a b c"
            })
    void aMalformedRequestLineIsAProblem(String line) throws IOException {
        assertThat(RawHttp.exchange(SERVICE, line, "localhost"))
                .contains(" 400 ", "application/problem+json", "invalid_request");
    }

    @Test
    void oddIdsStayApartAndComeBackAsTheyWere() {
        List<String> ids = List.of(
                "ab",
                "aB",
                "a",
                "a ",
                "1",
                "01",
                "a/b",
                "a%2Fb",
                "a+b",
                "a b",
                "a;b=c",
                "?#&",
                "...",
                "é",
                "e\u0301",
                "🙂",
                "\ufffd",
                "{x}",
                "' OR 1=1 --",
                "\\",
                "likes",
                "https://example.com/a?b=c");
        for (String id : ids) {
            assertThat(API.like("odd", id, id).getMap())
                    .containsEntry("id", id)
                    .containsEntry("user", id)
                    .containsEntry("count", 1);
        }
        String query = ids.stream().map(id -> Client.path("id=%s", id)).collect(Collectors.joining("&"));
        assertThat(Client.strings(Client.objects(API.get("/v1/resources/odd?" + query), "items"), "id"))
                .isEqualTo(ids);
        assertThat(Client.strings(API.walk("/v1/export?type=odd"), "user")).containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void anIntegerOfAnySizeMeansItsDigitsWhateverTheContentType() {
        String digits = "1234567890".repeat(4);
        String body = "{\"ops\": [{\"op\": \"like\", \"type\": \"huge\", \"id\": " + digits
                + ", \"user\": 9007199254740993}]}";
        API.call("POST", "/v1/batch", body, "Content-Type", "application/x-www-form-urlencoded")
                .ok();
        assertThat(API.likers("huge", digits)).containsExactly("9007199254740993");
    }

    @Test
    void aBadOpFailsNoOther() {
        JsonArray ops = JsonArray.of(
                op("like", "mixed", "1", "u", "likedAt", "2999-01-01T00:00:00Z"),
                op("like", "mixed", "1", "u", "likedAt", "yesterday"),
                op("like", "mixed", "1", "u", "colour", "red"),
                op("adore", "mixed", "1", "u"),
                7,
                op("like", "mixed", "1", "good", "likedAt", "2020-01-02T05:04:05+02:00"));
        List<JsonObject> results = Client.objects(
                API.call("POST", "/v1/batch", JsonObject.of("ops", ops)).ok(), "results");

        assertThat(results.subList(0, 5))
                .map(result -> result.getJsonObject("error").getString("code"))
                .containsOnly("invalid_request");
        assertThat(results.get(5).getMap())
                .containsEntry("count", 1)
                .containsEntry("likedAt", "2020-01-02T03:04:05.000000Z");
    }

    private static String padded(int bytes) {
        return " ".repeat(bytes - 2) + "{}";
    }

    private static void assertRefused(Supplier<Client.Reply> request, int status, String detail) {
        long changesBefore = API.get("/v1/status").getLong("changes");
        Client.Reply reply = request.get();

        assertThat(reply.status()).as(reply.text()).isEqualTo(status);
        assertThat(reply.headers().firstValue("Content-Type")).hasValue("application/problem+json");
        assertThat(reply.json().getString("detail")).contains(detail);
        assertThat(API.get("/v1/status").getLong("changes")).isEqualTo(changesBefore);
    }
}
