package dev.plaudit.http;

import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;

/** A request that a route should accept, about one user and the post with that user's id. */
record Sample(Route route) {
    private static final Map<String, String> BODIES = Map.of(
            "like", "{'reaction': 'love'}",
            "owner", "{'owner': 'ME'}",
            "lookup", "{'resources': [{'type': 'post', 'id': 'ME'}]}",
            "batch", "{'ops': [{'op': 'like', 'type': 'post', 'id': 'ME', 'user': 'ME'}]}",
            "profile", "{'name': 'A Name', 'avatarUrl': 'https://example.com/a.png'}",
            "merge", "{'into': 'heir'}",
            "warm", "{'top': 1}");

    /** The table's endpoints are never called, so they need nothing behind them. */
    static List<Sample> ofEveryRoute() {
        return new Routes(null, null, null, null)
                .all().stream().map(Sample::new).toList();
    }

    String method() {
        return route.method().name();
    }

    String url(String user) {
        return route.path().replace("{type}", "post").replaceAll("\\{(id|user)}", user)
                + (route.name().equals("feed") ? "?id=" + user : "");
    }

    JsonObject body(String user) {
        String body = BODIES.get(route.name());
        return body == null ? null : new JsonObject(body.replace('\'', '"').replace("ME", user));
    }

    Client.Reply send(Client client, String user) {
        return client.call(method(), url(user), body(user));
    }

    @Override
    public String toString() {
        return method() + " " + route.path();
    }
}
