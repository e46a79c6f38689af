package dev.plaudit.testing.http;

import dev.plaudit.internal.http.rest.RestRoute;
import dev.plaudit.internal.http.rest.RestRoutes;
import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;

/** A request that a route should accept, about one user and the post with that user's id. */
public record SampleRequest(RestRoute route) {
    private static final Map<String, String> BODIES = Map.of(
            "like", "{'reaction': 'love'}",
            "owner", "{'owner': 'ME'}",
            "lookup", "{'resources': [{'type': 'post', 'id': 'ME'}]}",
            "batch", "{'ops': [{'op': 'like', 'type': 'post', 'id': 'ME', 'user': 'ME'}]}",
            "profile", "{'name': 'A Name', 'avatarUrl': 'https://example.com/a.png'}",
            "merge", "{'into': 'heir'}",
            "warm", "{'top': 1}");

    /** The table's endpoints are never called, so they need nothing behind them. */
    public static List<SampleRequest> ofEveryRoute() {
        return new RestRoutes(null, null, null, null)
                .all().stream().map(SampleRequest::new).toList();
    }

    public String method() {
        return route.method().name();
    }

    public String url(String user) {
        return route.path().replace("{type}", "post").replaceAll("\\{(id|user)}", user)
                + (route.name().equals("feed") ? "?id=" + user : "");
    }

    public JsonObject body(String user) {
        String body = BODIES.get(route.name());
        return body == null ? null : new JsonObject(body.replace('\'', '"').replace("ME", user));
    }

    public Client.Reply send(Client client, String user) {
        return client.call(method(), url(user), body(user));
    }

    @Override
    public String toString() {
        return method() + " " + route.path();
    }
}
