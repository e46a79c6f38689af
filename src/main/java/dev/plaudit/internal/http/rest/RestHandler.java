package dev.plaudit.internal.http.rest;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.auth.Credentials;
import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.internal.http.json.JsonResponses;
import dev.plaudit.internal.runtime.Metrics;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a REST request through its steps: route, caller, body, answer. Other paths pass on to the pages. */
public final class RestHandler implements Handler<RoutingContext> {
    private static final List<String> OTHER_PATHS = List.of("/metrics", "/openapi.json");

    private final List<RestRoute> routes;
    private final Credentials credentials;
    private final Metrics metrics;

    public RestHandler(List<RestRoute> routes, Credentials credentials, Metrics metrics) {
        this.routes = routes;
        this.credentials = credentials;
        this.metrics = metrics;
    }

    @Override
    public void handle(RoutingContext context) {
        HttpServerRequest request = context.request();
        String path = requireNonNullElse(request.path(), "");
        if (!path.startsWith("/v1/") && !path.startsWith("/health/") && !OTHER_PATHS.contains(path)) {
            context.next();
            return;
        }
        long started = System.nanoTime();
        try {
            RequestTarget target = RequestTarget.of(path, request.query());
            RestRoute route = route(request, target);
            answer(request, route, target)
                    .onComplete((answer, failure) -> finish(request, route.name(), answer, failure, started));
        } catch (Problem problem) {
            finish(request, "none", null, problem, started);
        }
    }

    private RestRoute route(HttpServerRequest request, RequestTarget target) {
        HttpMethod method = request.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : request.method();
        for (RestRoute route : routes) {
            if (route.method().equals(method) && route.matches(target.segments())) {
                return route;
            }
        }
        String allowed = routes.stream()
                .filter(route -> route.matches(target.segments()))
                .map(route -> route.method().name())
                .collect(Collectors.joining(", "));
        if (allowed.isEmpty()) {
            throw notFound();
        }
        request.response().putHeader(HttpHeaders.ALLOW, allowed);
        throw new Problem(Problem.Kind.METHOD_NOT_ALLOWED, "the method must be one of " + allowed);
    }

    public static Problem notFound() {
        return new Problem(
                Problem.Kind.NOT_FOUND, "there is no such path: see /docs. A / within an id must be sent as %2F");
    }

    private Future<?> answer(HttpServerRequest request, RestRoute route, RequestTarget target) {
        boolean hasBody = JsonBodies.hasOne(request);
        // A probe must not fail over credentials that it has no need of.
        Future<Caller> identified =
                route.isForAnyone() ? succeededFuture(Caller.NOBODY) : credentials.identify(request);
        if (hasBody || !identified.isComplete()) {
            request.pause();
        }
        return identified.compose(caller -> (hasBody
                        ? JsonBodies.read(request)
                        : succeededFuture(Map.<String, Object>of()))
                .compose(body ->
                        route.endpoint().answer(new RestRoute.Incoming(request, caller, route.fields(target, body)))));
    }

    private void finish(
            HttpServerRequest request,
            String name,
            @Nullable Object answer,
            @Nullable Throwable failure,
            long started) {
        if (failure != null) {
            JsonResponses.refuse(request.response(), Problem.of(failure));
        } else if (answer != null) {
            JsonResponses.send(request.response(), answer);
        }
        if (!request.isEnded()) {
            request.resume();
        }
        metrics.answered(name, request.response().getStatusCode(), started);
    }
}
