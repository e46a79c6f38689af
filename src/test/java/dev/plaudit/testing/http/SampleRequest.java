package dev.plaudit.testing.http;

import static java.util.Map.entry;

import dev.plaudit.internal.http.rest.RestRoute;
import dev.plaudit.internal.http.rest.RestRoutes;
import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;

/** A request that a route should accept, about one user and the post with that user's id. */
public record SampleRequest(RestRoute route) {
    private static final Map<String, String> BODIES = Map.ofEntries(
            entry("like", "{'reaction': 'love'}"),
            entry("addReaction", "{'amount': 1}"),
            entry("set", "{'parent': 'p', 'base': 3}"),
            entry("owner", "{'owner': 'ME'}"),
            entry("lookup", "{'resources': [{'type': 'post', 'id': 'ME'}]}"),
            entry("batch", "{'ops': [{'op': 'like', 'type': 'post', 'id': 'ME', 'user': 'ME'}]}"),
            entry("profile", "{'name': 'A Name', 'avatarUrl': 'https://example.com/a.png'}"),
            entry("merge", "{'into': 'heir'}"),
            entry("mergeResource", "{'into': 'moved'}"),
            entry("moderation", "{'blocks': []}"),
            entry("seekWebhook", "{'after': 'now'}"),
            entry("warm", "{'top': 1}"));

    /** The settings that the webhook's route needs. No change has that type, so nothing is sent. */
    public static final String WEBHOOK =
            "webhooks: {notify: {url: 'https://receiver.invalid', types: [none], secret: " + Receiver.SECRET + "}}\n";

    private static final String SPAN = "?from=2024-01-01T00:00:00Z&to=2024-01-03T00:00:00Z";

    private static final Map<String, String> QUERIES =
            Map.of("feed", "?id=ME", "ranking", "?owner=ME", "series", SPAN, "userSeries", SPAN);

    /** The table's endpoints are never called, so they need nothing behind them. */
    public static List<SampleRequest> ofEveryRoute() {
        return new RestRoutes(null, null, null, null)
                .all().stream().map(SampleRequest::new).toList();
    }

    public String method() {
        return route.method().name();
    }

    public String url(String user) {
        return route.path()
                        .replace("{type}", "post")
                        .replace("{reaction}", "love")
                        .replace("{name}", "notify")
                        .replaceAll("\\{(id|user)}", user)
                + QUERIES.getOrDefault(route.name(), "").replace("ME", user);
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
