package dev.plaudit.internal.http.rest;

import static io.vertx.core.Future.succeededFuture;
import static io.vertx.core.http.HttpMethod.GET;
import static io.vertx.core.http.HttpMethod.POST;

import dev.plaudit.config.Settings;
import dev.plaudit.config.Types;
import dev.plaudit.internal.auth.AuthorizedRequests;
import dev.plaudit.internal.http.live.LiveSockets;
import dev.plaudit.internal.request.Action;
import dev.plaudit.internal.request.Route;
import dev.plaudit.internal.runtime.NodeState;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The REST interface. */
public record RestRoutes(AuthorizedRequests requests, LiveSockets live, Settings settings, NodeState node) {

    private record TypeView(String type, List<String> reactions, String likers, boolean guests) {}

    public List<RestRoute> all() {
        Stream<RestRoute> others = Stream.of(
                RestRoute.of(GET, "/v1/types/{type}", "", "type", this::type),
                RestRoute.of(POST, "/v1/guests", "", "guests", this::guest),
                RestRoute.of(GET, "/v1/live", "", "live", call -> live.open(call.request(), call.caller())),
                RestRoute.of(GET, "/health/live", "", "health", call -> succeededFuture(Map.of("status", "live"))),
                RestRoute.of(GET, "/health/ready", "", "health", this::ready),
                RestRoute.of(GET, "/metrics", "", "metrics", this::metrics),
                RestRoute.of(GET, "/openapi.json", "", "openapi", call -> OpenApi.document()));
        return Stream.concat(Stream.of(Action.values()).map(this::route), others)
                .toList();
    }

    private RestRoute route(Action action) {
        Route route = action.route();
        return RestRoute.of(
                route.method(),
                route.path(),
                route.options(),
                action.word(),
                incoming -> requests.ask(incoming.caller(), action.parse(incoming.fields(), System.nanoTime())));
    }

    private Future<?> type(RestRoute.Incoming call) {
        String name = call.fields().name("type");
        requests.policy(call.caller()).checkTypeSettings(name);
        Types.Type type = settings.types().get(name);
        return succeededFuture(
                new TypeView(name, type.reactions(), type.likers().name().toLowerCase(Locale.ROOT), type.guests()));
    }

    private Future<?> guest(RestRoute.Incoming call) {
        String address = call.fields()
                .parse(none -> ClientAddress.of(call.request(), settings.http().trustedProxies()));
        return requests.newGuest(call.caller(), address);
    }

    /** Likes go on without MySQL, so its state is told but decides nothing. */
    private Future<?> ready(RestRoute.Incoming call) {
        if (node.shutdown().isStopping() || node.stores().redis().isOngoing()) {
            throw Problem.unavailable(node.shutdown().isStopping() ? "the node is stopping" : "Redis is unavailable");
        }
        return succeededFuture(JsonObject.of(
                "status",
                "ready",
                "redis",
                node.stores().redisState(),
                "mysql",
                node.stores().mysqlState()));
    }

    private Future<?> metrics(RestRoute.Incoming call) {
        requests.policy(call.caller()).checkMetrics();
        return call.request()
                .response()
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                .end(node.metrics().scrape());
    }
}
