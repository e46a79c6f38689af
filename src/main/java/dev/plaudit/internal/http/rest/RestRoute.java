package dev.plaudit.internal.http.rest;

import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.request.Fields;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A method and a path, such as {@code /v1/users/{user}}.
 *
 * @param name labels its metrics
 * @param options what its query may hold
 */
public record RestRoute(HttpMethod method, List<String> template, Set<String> options, String name, Endpoint endpoint) {
    /** What one request brought. */
    record Incoming(HttpServerRequest request, Caller caller, Fields fields) {}

    interface Endpoint {
        /** Completes with what to send as JSON, or with null once it has answered for itself. */
        Future<?> answer(Incoming incoming);
    }

    static RestRoute of(HttpMethod method, String path, String options, String name, Endpoint endpoint) {
        Set<String> names = options.isEmpty() ? Set.of() : Set.of(options.split(" "));
        return new RestRoute(method, List.of(path.substring(1).split("/")), names, name, endpoint);
    }

    public String path() {
        return "/" + String.join("/", template);
    }

    /** Whether credentials make no difference to it. */
    boolean isForAnyone() {
        return name.equals("health") || name.equals("openapi");
    }

    boolean matches(List<String> segments) {
        if (segments.size() != template.size()) {
            return false;
        }
        for (int i = template.size() - 1; i >= 0; i--) {
            if (!isVariable(template.get(i)) && !template.get(i).equals(segments.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Each name has one place that it may come from, so none can override another. */
    Fields fields(RequestTarget target, Map<String, Object> body) {
        Map<String, Object> values = new HashMap<>();
        for (int i = 0; i < template.size(); i++) {
            String part = template.get(i);
            if (isVariable(part)) {
                values.put(
                        part.substring(1, part.length() - 1), target.segments().get(i));
            }
        }
        target.query().forEach((name, texts) -> {
            if (!options.contains(name)) {
                throw Fields.unknown(name);
            }
            values.put(name, new Fields.FromUrl(texts));
        });
        body.forEach((name, value) -> {
            if (options.contains(name) || values.containsKey(name) || method.equals(HttpMethod.GET)) {
                throw Fields.unknown(name);
            }
            values.put(name, value);
        });
        return new Fields(values);
    }

    private static boolean isVariable(String part) {
        return part.charAt(0) == '{';
    }
}
