package dev.plaudit.internal.http.json;

import dev.plaudit.internal.value.EncodedJson;
import dev.plaudit.model.Problem;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.Json;

/** Writes answers and problems. */
public final class JsonResponses {
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
    private static final CharSequence NO_STORE = HttpHeaders.createOptimized("no-store");

    private JsonResponses() {}

    public static void send(HttpServerResponse response, Object answer) {
        end(response, JSON, answer);
    }

    public static void refuse(HttpServerResponse response, Problem problem) {
        if (response.headWritten()) {
            return;
        }
        response.setStatusCode(problem.status());
        if (problem.retryAfter() > 0) {
            response.putHeader(HttpHeaders.RETRY_AFTER, Integer.toString(problem.retryAfter()));
        }
        if (problem.kind() == Problem.Kind.UNAUTHORIZED) {
            response.putHeader("WWW-Authenticate", "Bearer");
        }
        end(response, "application/problem+json", problem);
    }

    private static void end(HttpServerResponse response, CharSequence type, Object body) {
        if (!response.closed()) {
            response.putHeader(HttpHeaders.CONTENT_TYPE, type)
                    .putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE)
                    .end(body instanceof EncodedJson encoded ? encoded.bytes() : Json.encodeToBuffer(body));
        }
    }
}
