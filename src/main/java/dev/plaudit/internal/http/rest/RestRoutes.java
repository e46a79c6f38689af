package dev.plaudit.internal.http.rest;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.NamedKey;
import dev.plaudit.config.Permission;
import dev.plaudit.config.Settings;
import dev.plaudit.config.Types;
import dev.plaudit.internal.auth.AuthorizedRequests;
import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.auth.GuestRequest;
import dev.plaudit.internal.http.live.LiveSockets;
import dev.plaudit.internal.http.log.ClientAddress;
import dev.plaudit.internal.request.Action;
import dev.plaudit.internal.request.Route;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The REST interface. */
public record RestRoutes(AuthorizedRequests requests, LiveSockets live, Settings settings, NodeState node) {

    private record TypeView(
            String type,
            List<String> reactions,
            String likers,
            boolean guests,
            Map<String, Integer> weights,
            int perUser,
            int maxAmount,
            boolean anyReaction,
            boolean lateWrites,
            boolean rating,
            List<String> privateReactions) {}

    private record KeyView(
            String name, List<String> may, @Nullable List<String> types) {}

    public List<RestRoute> all() {
        Stream<RestRoute> others = Stream.of(
                new RestRoute(Route.get("/v1/types/{type}", ""), "type", null, this::type),
                new RestRoute(Route.post("/v1/guests", ""), "guests", null, this::guest),
                new RestRoute(Route.get("/v1/key", ""), "key", null, this::key),
                new RestRoute(
                        Route.get("/v1/live", ""),
                        "live",
                        null,
                        call -> live.open(call.request(), call.caller(), addressOf(call))),
                new RestRoute(
                        Route.get("/health/live", ""),
                        "health",
                        null,
                        call -> succeededFuture(Map.of("status", "live"))),
                new RestRoute(Route.get("/health/ready", ""), "health", null, this::ready),
                new RestRoute(Route.get("/metrics", ""), "metrics", Permission.METRICS, this::metrics),
                new RestRoute(Route.get("/openapi.json", ""), "openapi", null, call -> OpenApi.document()));
        return Stream.concat(Stream.of(Action.values()).map(this::route), others)
                .toList();
    }

    /** With the route of {@code dev --ephemeral}. */
    public List<RestRoute> allWith(Supplier<CompletionStage<?>> reset) {
        RestRoute route = new RestRoute(Route.post("/v1/admin/reset", ""), "reset", Permission.ADMIN, call -> {
            call.fields().parse(requests.policy(call.caller())::allTypes);
            return Future.fromCompletionStage(reset.get(), Vertx.currentContext())
                    .map(Map.of("done", true));
        });
        return Stream.concat(all().stream(), Stream.of(route)).toList();
    }

    private RestRoute route(Action action) {
        return new RestRoute(
                action.route(),
                action.word(),
                action.permission(),
                call -> requests.ask(
                        call.caller().from(() -> addressOf(call)), action, call.fields(), call.arrivedNanos()));
    }

    private Future<?> type(RestRoute.Incoming call) {
        String name = call.fields().name("type");
        requests.policy(call.caller()).checkTypeSettings(name);
        Types.Type type = settings.types().get(name);
        return succeededFuture(new TypeView(
                name,
                type.reactions(),
                type.likers().name().toLowerCase(Locale.ROOT),
                type.guests(),
                type.weights(),
                type.perUser(),
                type.maxAmount(),
                type.anyReaction(),
                type.lateWrites() != null,
                type.rating(),
                type.privateReactions()));
    }

    private Caller.Address addressOf(RestRoute.Incoming call) {
        return ClientAddress.forLimits(call.request(), settings.http().trustedProxies());
    }

    private Future<?> guest(RestRoute.Incoming call) {
        return requests.newGuest(
                call.caller(), addressOf(call), call.fields().parse(GuestRequest::from), call.arrivedNanos());
    }

    private Future<?> key(RestRoute.Incoming call) {
        NamedKey key =
                call.fields().parse(none -> requests.policy(call.caller()).ownKey());
        List<String> may = key.may().stream().sorted().map(Permission::word).toList();
        return succeededFuture(new KeyView(key.name(), may, key.types()));
    }

    /** Likes go on without MySQL, so its state is shown but does not change the status. */
    private Future<?> ready(RestRoute.Incoming call) {
        if (node.shutdown().isStopping() || node.stores().redisOutage().isOngoing()) {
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

        return call.request()
                .response()
                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                .end(node.metrics().scrape());
    }
}
