package dev.plaudit.internal.http.rest;

import dev.plaudit.config.Permission;
import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.request.Route;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A method and a path, such as {@code /v1/users/{user}}, with what answers them. */
public final class RestRoute {
    /** @param arrivedNanos by {@link System#nanoTime}; the request's deadline counts from then */
    record Incoming(HttpServerRequest request, Caller caller, Fields fields, long arrivedNanos) {}

    interface Endpoint {
        /** Completes with what to send as JSON, or with null once it has answered for itself. */
        Future<?> answer(Incoming incoming);
    }

    private final Route route;
    private final String name;
    private final @Nullable Permission permission;
    private final Endpoint endpoint;
    private final Set<String> options;

    /** For each segment its text, or the name of its variable. */
    private final String[] parts;

    private final boolean[] isVariable;

    /**
     * @param name labels its metrics
     * @param permission what a caller needs before its body is read, or null if the endpoint decides
     */
    RestRoute(Route route, String name, @Nullable Permission permission, Endpoint endpoint) {
        this.route = route;
        this.name = name;
        this.permission = permission;
        this.endpoint = endpoint;
        this.options =
                route.options().isEmpty() ? Set.of() : Set.of(route.options().split(" "));
        this.parts = route.path().substring(1).split("/");
        this.isVariable = new boolean[parts.length];
        for (int i = 0; i < parts.length; i++) {
            isVariable[i] = parts[i].startsWith("{");
            parts[i] = parts[i].replaceAll("[{}]", "");
        }
    }

    public HttpMethod method() {
        return route.method();
    }

    public String path() {
        return route.path();
    }

    public String name() {
        return name;
    }

    /** The names that its query may hold. */
    public Set<String> options() {
        return options;
    }

    @Nullable
    Permission permission() {
        return permission;
    }

    Endpoint endpoint() {
        return endpoint;
    }

    /** A probe must not fail over credentials that it has no need of. */
    boolean ignoresCredentials() {
        return !route.path().startsWith("/v1/") && permission == null;
    }

    boolean matches(List<String> segments) {
        if (segments.size() != parts.length) {
            return false;
        }
        for (int i = parts.length - 1; i >= 0; i--) {
            if (!isVariable[i] && !parts[i].equals(segments.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Each name has one place that it may come from, so none can override another. */
    Fields fields(List<String> segments, @Nullable String query, Map<String, Object> body) {
        Map<String, Object> values = new HashMap<>();
        for (int i = 0; i < parts.length; i++) {
            if (isVariable[i]) {
                values.put(parts[i], segments.get(i));
            }
        }
        if (query != null) {
            RequestTarget.addOptions(query, options, values);
        }
        body.forEach((field, value) -> {
            if (options.contains(field) || values.containsKey(field) || method().equals(HttpMethod.GET)) {
                throw Fields.unknown(field);
            }
            values.put(field, value);
        });
        return new Fields(values);
    }
}
