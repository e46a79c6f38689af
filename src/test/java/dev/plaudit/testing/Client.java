package dev.plaudit.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A blocking REST client. Paths are given as they go on the wire; {@link #path} builds one from ids. */
public record Client(int port, @Nullable String token) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Reply(int status, HttpHeaders headers, String text) {
        public JsonObject json() {
            return new JsonObject(text);
        }

        public JsonObject ok() {
            assertThat(status).as(text).isEqualTo(200);
            return json();
        }
    }

    public Client as(@Nullable String otherToken) {
        return new Client(port, otherToken);
    }

    /** Fills each %s with a percent-encoded value. */
    public static String path(String format, Object... values) {
        return String.format(
                format,
                Stream.of(values)
                        .map(value -> URLEncoder.encode(value.toString(), UTF_8).replace("+", "%20"))
                        .toArray());
    }

    public static String likePath(String type, String id, String user) {
        return path("/v1/resources/%s/%s/likes/%s", type, id, user);
    }

    /** @param more further names and values */
    public static JsonObject op(String op, String type, String id, String user, Object... more) {
        JsonObject json = JsonObject.of("op", op, "type", type, "id", id, "user", user);
        for (int i = 0; i < more.length; i += 2) {
            json.put((String) more[i], more[i + 1]);
        }
        return json;
    }

    /** @param body sent as its {@code toString()}, or null for none */
    public Reply call(String method, String path, @Nullable Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofSeconds(40))
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(body.toString()));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(response.statusCode(), response.headers(), response.body());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupted) {
            throw new IllegalStateException(interrupted);
        }
    }

    public Reply call(String method, String path) {
        return call(method, path, null);
    }

    /** A stall of the flush makes an answer stale, so one that should be fresh is asked for again until it is. */
    public JsonObject get(String path) {
        JsonObject answer = call("GET", path).ok();
        if (answer.getBoolean("fresh", true) || path.contains("fresh=false")) {
            return answer;
        }
        return Patiently.awaiting("a fresh answer to " + path)
                .until(() -> call("GET", path).ok(), again -> again.getBoolean("fresh"));
    }

    public JsonObject like(String type, String id, String user) {
        return call("PUT", likePath(type, id, user)).ok();
    }

    public JsonObject likeDurably(String type, String id, String user) {
        return call("PUT", likePath(type, id, user) + "?durable=true").ok();
    }

    public JsonObject unlike(String type, String id, String user) {
        return call("DELETE", likePath(type, id, user)).ok();
    }

    /** Sends a batch's like, unlike or reaction op to its own route. It may also have {@code durable}. */
    public Reply write(JsonObject op) {
        JsonObject rest = op.copy();
        String kind = (String) rest.remove("op");
        String url = path("/v1/resources/%s/%s/likes/%s", rest.remove("type"), rest.remove("id"), rest.remove("user"))
                + (kind.endsWith("Reaction") ? path("/%s", rest.remove("reaction")) : "")
                + "?durable=" + Boolean.TRUE.equals(rest.remove("durable"));
        return kind.equals("like") || kind.equals("addReaction")
                ? call("PUT", url, rest)
                : call("DELETE", url + (rest.containsKey("at") ? path("&at=%s", rest.getString("at")) : ""));
    }

    /** The {@link #outcome} of such an op. */
    public String attempt(JsonObject op) {
        return outcome(write(op).json());
    }

    /** Of a write's answer or problem: {@code changed}, {@code unchanged}, {@code superseded} or the problem's code. */
    public static String outcome(JsonObject answer) {
        String code = answer.getJsonObject("error", answer).getString("code");
        if (code != null) {
            return code;
        }
        return answer.getBoolean("changed")
                ? "changed"
                : answer.getBoolean("superseded", false) ? "superseded" : "unchanged";
    }

    public JsonObject set(String type, String id, JsonObject attributes) {
        return call("PATCH", path("/v1/resources/%s/%s", type, id), attributes).ok();
    }

    public long block(String user, boolean hide) {
        return admin("PUT", path("/users/%s/block", user), JsonObject.of("hide", hide), "hidden");
    }

    public long unblock(String user) {
        return admin("DELETE", path("/users/%s/block", user), null, "restored");
    }

    public long mergeResource(String type, String id, String into) {
        return admin("POST", path("/resources/%s/%s/merge", type, id), JsonObject.of("into", into), "moved");
    }

    public JsonObject summary(String type, String id) {
        return get(path("/v1/resources/%s/%s", type, id));
    }

    public long count(String type, String id) {
        return summary(type, id).getLong("count");
    }

    public JsonObject user(String user) {
        return get(path("/v1/users/%s", user));
    }

    /** Any number of ops, each of which must succeed. */
    public List<JsonObject> batch(List<JsonObject> ops) {
        List<JsonObject> results = new ArrayList<>();
        for (List<JsonObject> some : Futures.chunks(ops, 1000)) {
            results.addAll(objects(
                    call("POST", "/v1/batch", JsonObject.of("ops", new JsonArray(some)))
                            .ok(),
                    "results"));
        }
        assertThat(results).noneMatch(result -> result.containsKey("error"));
        return results;
    }

    /** Every item of a list, by its cursor. The path must have a query. */
    public List<JsonObject> walk(String path) {
        List<JsonObject> items = new ArrayList<>();
        String cursor = "";
        while (cursor != null) {
            JsonObject page = get(cursor.isEmpty() ? path : path + "&cursor=" + cursor);
            items.addAll(objects(page, "items"));
            cursor = page.getString("next");
        }
        return items;
    }

    /** Oldest first. */
    public List<String> likers(String type, String id) {
        return strings(walk(path("/v1/resources/%s/%s/likes?order=oldest&limit=100", type, id)), "user");
    }

    /** The whole log, once all that was acknowledged is in it. The filter is empty or starts with &amp;. */
    public List<JsonObject> events(String filter) {
        flush();
        List<JsonObject> events = new ArrayList<>();
        JsonObject page = get("/v1/events?limit=1000" + filter);
        events.addAll(objects(page, "items"));
        while (page.getBoolean("more")) {
            page = get("/v1/events?limit=1000&after=" + page.getString("next") + filter);
            events.addAll(objects(page, "items"));
        }
        return events;
    }

    /** Returns when MySQL holds all that was acknowledged, however long an outage takes to pass. */
    public void flush() {
        await().pollDelay(Duration.ZERO).atMost(Duration.ofSeconds(60)).until(() -> {
            Reply reply = call("GET", "/v1/users/nobody");
            return reply.status == 200 && reply.json().getBoolean("fresh");
        });
    }

    /** Repeats an admin call until it is done, and sums the field. */
    public long admin(String method, String path, @Nullable Object body, String field) {
        JsonObject answer = call(method, "/v1/admin" + path, body).ok();
        return answer.getLong(field) + (answer.getBoolean("done") ? 0 : admin(method, path, body, field));
    }

    /** Every difference that verification finds. */
    public List<JsonObject> verify(boolean repair) {
        List<JsonObject> differences = new ArrayList<>();
        String cursor = null;
        do {
            JsonObject step = call("POST", "/v1/admin/verify", JsonObject.of("cursor", cursor, "repair", repair))
                    .ok();
            differences.addAll(objects(step, "differences"));
            cursor = step.getString("next");
        } while (cursor != null);
        return differences;
    }

    public static List<JsonObject> objects(JsonObject json, String field) {
        JsonArray array = json.getJsonArray(field);
        return IntStream.range(0, array.size()).mapToObj(array::getJsonObject).toList();
    }

    public static List<String> strings(List<JsonObject> objects, String field) {
        return objects.stream().map(object -> object.getString(field)).toList();
    }
}
