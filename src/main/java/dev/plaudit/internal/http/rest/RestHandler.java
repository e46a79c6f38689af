package dev.plaudit.internal.http.rest;

import static java.util.Objects.requireNonNull;

import dev.plaudit.config.Permission;
import dev.plaudit.internal.auth.AuthorizedRequests;
import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.http.json.JsonResponses;
import dev.plaudit.internal.http.limits.BodyBudget;
import dev.plaudit.internal.http.limits.ConnectionMeter;
import dev.plaudit.internal.http.log.RequestIds;
import dev.plaudit.internal.http.log.RequestLog;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a REST request through its steps: route, caller, permission, body, answer. */
public final class RestHandler {
    private final RestRoute[] routes;
    private final AuthorizedRequests requests;
    private final BodyBudget bodies;
    private final Metrics metrics;
    private final RequestLog log;

    public RestHandler(
            List<RestRoute> routes, AuthorizedRequests requests, BodyBudget bodies, Metrics metrics, RequestLog log) {
        this.log = log;
        this.routes = routes.toArray(RestRoute[]::new);
        this.requests = requests;
        this.bodies = bodies;
        this.metrics = metrics;
    }

    /** The other paths belong to the pages and the SockJS bridge. */
    public static boolean serves(@Nullable String path) {
        return path != null
                && (path.startsWith("/v1/")
                        || path.startsWith("/health/")
                        || path.equals("/metrics")
                        || path.equals("/openapi.json"));
    }

    public static Problem notFound() {
        return new Problem(
                Problem.Kind.NOT_FOUND, "there is no such path: see /docs. A / within an id must be sent as %2F");
    }

    public void handle(HttpServerRequest request, ConnectionMeter meter) {
        Exchange exchange;
        try {
            List<String> segments = RequestTarget.segments(requireNonNull(request.path()));
            exchange = new Exchange(request, route(request, segments), segments, meter.arrivedNanos());
        } catch (Problem problem) {
            JsonResponses.refuse(request.response(), problem);
            metrics.answered("none", problem.status(), meter.arrivedNanos());
            log.record(request, RequestLog.NO_ROUTE, Caller.NOBODY, problem, meter.arrivedNanos());
            return;
        }
        exchange.runInSpan(meter).onComplete(exchange::finish);
    }

    private RestRoute route(HttpServerRequest request, List<String> segments) {
        HttpMethod method = request.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : request.method();
        for (RestRoute route : routes) {
            if (route.matches(segments) && route.method().equals(method)) {
                return route;
            }
        }
        String allowed = Stream.of(routes)
                .filter(route -> route.matches(segments))
                .map(route -> route.method().name())
                .collect(Collectors.joining(", "));
        if (allowed.isEmpty()) {
            throw notFound();
        }
        request.response().putHeader(HttpHeaders.ALLOW, allowed);
        throw new Problem(Problem.Kind.METHOD_NOT_ALLOWED, "the method must be one of " + allowed);
    }

    /** One request whose route is known. */
    private final class Exchange {
        private final HttpServerRequest request;
        private final RestRoute route;
        private final List<String> segments;
        private final long arrivedNanos;
        private @Nullable RequestBody body;
        private Caller identified = Caller.NOBODY;
        private boolean paused;

        Exchange(HttpServerRequest request, RestRoute route, List<String> segments, long arrivedNanos) {
            this.request = request;
            this.route = route;
            this.segments = segments;
            this.arrivedNanos = arrivedNanos;
        }

        /** Probes and scrapes are left out of traces. */
        Future<?> runInSpan(ConnectionMeter meter) {
            if (!Tracing.isOn() || !route.path().startsWith("/v1/")) {
                return identify(meter).compose(this::answer);
            }
            String method = request.method().name();
            Map<String, String> tags = Map.of(
                    "http.request.method",
                    method,
                    "http.route",
                    route.path(),
                    "plaudit.request_id",
                    RequestIds.of(request.response()));
            return Tracing.serve(
                    method + " " + route.path(),
                    request.headers(),
                    tags,
                    () -> identify(meter).compose(this::answer));
        }

        /** It has to wait only while an identity provider's keys are being fetched. */
        Future<Caller> identify(ConnectionMeter meter) {
            Future<Caller> caller = route.ignoresCredentials()
                    ? Future.succeededFuture(Caller.NOBODY)
                    : requests.credentials().identify(request);
            if (caller.isComplete()) {
                return caller;
            }
            paused = true;
            request.pause();
            meter.putBack();
            return caller.andThen(known -> meter.takeNext());
        }

        Future<?> answer(Caller caller) {
            identified = caller;
            Permission needed = route.permission();
            if (needed != null) {
                requests.policy(caller).check(needed);
            }
            if (!RequestBody.isPresent(request)) {
                return callEndpoint(caller, Map.of(), arrivedNanos);
            }
            // The time that the client takes to send its body does not count against the deadline.
            long spentNanos = System.nanoTime() - arrivedNanos;
            body = new RequestBody(request, bodies, caller);
            return Tracing.span("read the body", body::read)
                    .compose(json -> callEndpoint(caller, json, System.nanoTime() - spentNanos));
        }

        void finish(@Nullable Object answer, @Nullable Throwable failure) {
            Problem problem = failure == null ? null : Problem.of(failure);
            Future<Void> written = problem != null
                    ? JsonResponses.refuse(request.response(), problem)
                    : answer != null ? JsonResponses.send(request.response(), answer) : Future.succeededFuture();
            RequestBody held = body;
            if (held != null) {
                written.onComplete(done -> held.release());
            }
            if (paused && !request.isEnded()) {
                request.resume();
            }
            metrics.answered(route.name(), request.response().getStatusCode(), arrivedNanos);
            log.record(request, route.path(), identified, problem, arrivedNanos);
        }

        private Future<?> callEndpoint(Caller caller, Map<String, Object> json, long startNanos) {
            Fields fields = route.fields(segments, request.query(), json);
            return route.endpoint().answer(new RestRoute.Incoming(request, caller, fields, startNanos));
        }
    }
}
