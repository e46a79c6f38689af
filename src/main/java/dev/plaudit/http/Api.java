package dev.plaudit.http;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.plaudit.model.Problem;
import dev.plaudit.support.Metrics;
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
final class Api implements Handler<RoutingContext> {
    private static final List<String> OTHER_PATHS = List.of("/metrics", "/openapi.json");

    private final List<Route> routes;
    private final Credentials credentials;
    private final Metrics metrics;

    Api(List<Route> routes, Credentials credentials, Metrics metrics) {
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
            Target target = Target.of(path, request.query());
            Route route = route(request, target);
            answer(request, route, target)
                    .onComplete((answer, failure) -> finish(request, route.name(), answer, failure, started));
        } catch (Problem problem) {
            finish(request, "none", null, problem, started);
        }
    }

    private Route route(HttpServerRequest request, Target target) {
        HttpMethod method = request.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : request.method();
        for (Route route : routes) {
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

    static Problem notFound() {
        return new Problem(
                Problem.Kind.NOT_FOUND, "there is no such path: see /docs. A / within an id must be sent as %2F");
    }

    private Future<?> answer(HttpServerRequest request, Route route, Target target) {
        boolean hasBody = Bodies.hasOne(request);
        // A probe must not fail over credentials that it has no need of.
        Future<Caller> identified =
                route.isForAnyone() ? succeededFuture(Caller.NOBODY) : credentials.identify(request);
        if (hasBody || !identified.isComplete()) {
            request.pause();
        }
        return identified.compose(caller -> (hasBody ? Bodies.read(request) : succeededFuture(Map.<String, Object>of()))
                .compose(body -> route.endpoint().answer(new Route.Call(request, caller, route.fields(target, body)))));
    }

    private void finish(
            HttpServerRequest request,
            String name,
            @Nullable Object answer,
            @Nullable Throwable failure,
            long started) {
        if (failure != null) {
            Responses.refuse(request.response(), Problem.of(failure));
        } else if (answer != null) {
            Responses.send(request.response(), answer);
        }
        if (!request.isEnded()) {
            request.resume();
        }
        metrics.answered(name, request.response().getStatusCode(), started);
    }
}
