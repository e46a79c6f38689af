package dev.plaudit.internal.http;

import dev.plaudit.internal.http.assets.Pages;
import dev.plaudit.internal.http.bridge.BridgeServers;
import dev.plaudit.internal.http.json.JsonResponses;
import dev.plaudit.internal.http.limits.ConnectionMeter;
import dev.plaudit.internal.http.rest.RestHandler;
import dev.plaudit.model.Problem;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;

/**
 * Sends each request to REST, the SockJS bridge or the pages. A REST request that needs no CORS skips Vert.x's router,
 * which would parse its path and its Host header once more.
 */
final class RequestRouter implements Handler<HttpServerRequest> {
    private final OriginCheck origins;
    private final RestHandler rest;
    private final Router router;

    RequestRouter(Vertx vertx, OriginCheck origins, RestHandler rest, BridgeServers bridges) {
        this.origins = origins;
        this.rest = rest;
        this.router = Router.router(vertx);
        router.route().handler(origins);
        router.route().handler(this::offerToRest);
        bridges.mountSockJs(router);
        Pages.mount(router);
        answerFailuresAsProblems(router);
    }

    @Override
    public void handle(HttpServerRequest request) {
        ConnectionMeter meter = ConnectionMeter.of(request);
        meter.takeNext();
        if (RestHandler.serves(request.path()) && origins.isKnownToPass(request)) {
            rest.handle(request, meter);
        } else {
            router.handle(request);
        }
    }

    private void offerToRest(RoutingContext context) {
        if (RestHandler.serves(context.request().path())) {
            rest.handle(context.request(), ConnectionMeter.of(context.request()));
        } else {
            context.next();
        }
    }

    private static void answerFailuresAsProblems(Router router) {
        router.errorHandler(
                400,
                context -> JsonResponses.refuse(
                        context.response(), Problem.invalid("the path or the Host header is malformed")));
        router.errorHandler(
                403, context -> JsonResponses.refuse(context.response(), Problem.forbidden("Origin is malformed")));
        router.errorHandler(404, context -> JsonResponses.refuse(context.response(), RestHandler.notFound()));
        router.errorHandler(
                405,
                context -> JsonResponses.refuse(
                        context.response().putHeader(HttpHeaders.ALLOW, "GET"),
                        new Problem(Problem.Kind.METHOD_NOT_ALLOWED, "the method must be GET")));
        router.errorHandler(500, context -> JsonResponses.refuse(context.response(), Problem.of(context.failure())));
    }
}
