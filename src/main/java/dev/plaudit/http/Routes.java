package dev.plaudit.http;

import static io.vertx.core.Future.succeededFuture;
import static io.vertx.core.http.HttpMethod.DELETE;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;
import static io.vertx.core.http.HttpMethod.PUT;

import dev.plaudit.config.Settings;
import dev.plaudit.config.Types;
import dev.plaudit.model.Action;
import dev.plaudit.model.Problem;
import dev.plaudit.support.Health;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The REST interface. */
record Routes(Desk desk, Live live, Settings settings, Health health) {
    private static final String RESOURCE = "/v1/resources/{type}/{id}";
    private static final String PAGING = "order limit cursor page fresh";

    private record TypeView(String type, List<String> reactions, String likers, boolean guests) {}

    List<Route> all() {
        return List.of(
                action(PUT, RESOURCE + "/likes/{user}", "durable", Action.LIKE),
                action(DELETE, RESOURCE + "/likes/{user}", "durable", Action.UNLIKE),
                action(GET, RESOURCE + "/likes/{user}", "fresh", Action.LIKED),
                action(GET, "/v1/resources/{type}", "id viewer fresh", Action.FEED),
                action(GET, RESOURCE, "viewer fresh", Action.SUMMARY),
                action(GET, RESOURCE + "/likes", PAGING, Action.LIKERS),
                action(PUT, RESOURCE + "/owner", "durable", Action.OWNER),
                action(POST, "/v1/lookup", "fresh", Action.LOOKUP),
                action(POST, "/v1/batch", "durable", Action.BATCH),
                action(GET, "/v1/users/{user}", "fresh", Action.USER),
                action(GET, "/v1/users/{user}/likes", "type " + PAGING, Action.HISTORY),
                action(PUT, "/v1/users/{user}/profile", "durable", Action.PROFILE),
                action(GET, "/v1/top/{type}", "window limit fresh", Action.TOP),
                action(GET, "/v1/events", "after limit wait type id user fresh", Action.EVENTS),
                action(GET, "/v1/export", "type user cursor limit fresh", Action.EXPORT),
                action(GET, "/v1/status", "", Action.STATUS),
                action(DELETE, "/v1/admin/resources/{type}/{id}", "durable", Action.REMOVE),
                action(DELETE, "/v1/admin/users/{user}", "durable", Action.ERASE),
                action(POST, "/v1/admin/users/{user}/merge", "durable", Action.MERGE),
                action(POST, "/v1/admin/warm", "", Action.WARM),
                action(POST, "/v1/admin/verify", "", Action.VERIFY),
                Route.of(GET, "/v1/types/{type}", "", "type", this::type),
                Route.of(POST, "/v1/guests", "", "guests", this::guest),
                Route.of(GET, "/v1/live", "", "live", call -> live.open(call.request(), call.caller())),
                Route.of(GET, "/health/live", "", "health", call -> succeededFuture(Map.of("status", "live"))),
                Route.of(GET, "/health/ready", "", "health", this::ready),
                Route.of(GET, "/metrics", "", "metrics", this::metrics),
                Route.of(GET, "/openapi.json", "", "openapi", call -> OpenApi.document()));
    }

    private Route action(HttpMethod method, String path, String options, Action action) {
        return Route.of(
                method, path, options, action.word(), call -> desk.ask(call.caller(), action.parse(call.fields())));
    }

    private Future<?> type(Route.Call call) {
        String name = call.fields().name("type");
        desk.policy().admitToType(call.caller(), name);
        Types.Type type = settings.types().get(name);
        return succeededFuture(
                new TypeView(name, type.reactions(), type.likers().name().toLowerCase(Locale.ROOT), type.guests()));
    }

    private Future<?> guest(Route.Call call) {
        String address = call.fields()
                .parse(none -> ClientAddress.of(call.request(), settings.http().trustedProxies()));
        return desk.newGuest(call.caller(), address);
    }

    /** Likes go on without MySQL, so its state is told but decides nothing. */
    private Future<?> ready(Route.Call call) {
        if (health.isStopping() || health.redis().isOngoing()) {
            throw Problem.unavailable(health.isStopping() ? "the node is stopping" : "Redis is unavailable");
        }
        return succeededFuture(
                JsonObject.of("status", "ready", "redis", health.redisState(), "mysql", health.mysqlState()));
    }

    private Future<?> metrics(Route.Call call) {
        desk.policy().admitToMetrics(call.caller());
        return call.request()
                .response()
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                .end(health.metrics().scrape());
    }
}
