package dev.plaudit.internal.http;

import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.http.assets.Pages;
import dev.plaudit.internal.http.bridge.BridgeServers;
import dev.plaudit.internal.http.json.JsonResponses;
import dev.plaudit.internal.http.limits.ConnectionMeter;
import dev.plaudit.internal.http.log.RequestIds;
import dev.plaudit.internal.http.log.RequestLog;
import dev.plaudit.internal.http.rest.RestHandler;
import dev.plaudit.model.Problem;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;

/**
 * Sends each request to REST, the SockJS bridge or the pages. A REST request that needs no CORS skips Vert.x's router,
 * which would parse its path and its Host header once more.
 */
final class RequestRouter implements Handler<HttpServerRequest> {
    /** Marks a request that the REST handler has taken, and logs itself. */
    private static final String IS_REST = "rest";

    private final RequestLog log;
    private final OriginCheck origins;
    private final RestHandler rest;
    private final Router router;

    RequestRouter(Vertx vertx, OriginCheck origins, RestHandler rest, BridgeServers bridges, RequestLog log) {
        this.log = log;
        this.origins = origins;
        this.rest = rest;
        this.router = Router.router(vertx);
        if (log.logsAll()) {
            router.route().handler(this::logUnlessRest);
        }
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
        RequestIds.assign(request);
        if (RestHandler.serves(request.path()) && origins.isKnownToPass(request)) {
            rest.handle(request, meter);
        } else {
            router.handle(request);
        }
    }

    /** A page's path is logged only if the page exists. Any other may hold ids, and a preflight succeeds for all. */
    private void logUnlessRest(RoutingContext context) {
        long arrivedNanos = System.nanoTime();
        HttpServerRequest request = context.request();
        context.addEndHandler(ended -> {
            if (!context.get(IS_REST, false)) {
                boolean isPage = !request.method().equals(HttpMethod.OPTIONS)
                        && request.response().getStatusCode() < 400
                        && !RestHandler.serves(request.path());
                log.record(
                        request,
                        isPage ? context.normalizedPath() : RequestLog.NO_ROUTE,
                        Caller.NOBODY,
                        null,
                        arrivedNanos);
            }
        });
        context.next();
    }

    private void offerToRest(RoutingContext context) {
        if (RestHandler.serves(context.request().path())) {
            context.put(IS_REST, true);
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
