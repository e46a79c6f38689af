package dev.plaudit.internal.http.json;

import dev.plaudit.internal.http.log.RequestIds;
import dev.plaudit.internal.value.EncodedJson;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.Json;

/** Writes answers and problems. Each future completes when the bytes have left, or the connection has closed. */
public final class JsonResponses {
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
    private static final CharSequence NO_STORE = HttpHeaders.createOptimized("no-store");

    private JsonResponses() {}

    public static Future<Void> send(HttpServerResponse response, Object answer) {
        return end(response, JSON, answer);
    }

    public static Future<Void> refuse(HttpServerResponse response, Problem problem) {
        if (response.headWritten()) {
            return Future.succeededFuture();
        }
        response.setStatusCode(problem.status());
        if (problem.retryAfter() > 0) {
            response.putHeader(HttpHeaders.RETRY_AFTER, Integer.toString(problem.retryAfter()));
        }
        if (problem.kind() == Problem.Kind.UNAUTHORIZED) {
            response.putHeader("WWW-Authenticate", "Bearer");
        }
        return end(response, "application/problem+json", problem.toJson().put("requestId", RequestIds.of(response)));
    }

    private static Future<Void> end(HttpServerResponse response, CharSequence type, Object body) {
        if (response.closed()) {
            return Future.succeededFuture();
        }
        return response.putHeader(HttpHeaders.CONTENT_TYPE, type)
                .putHeader(HttpHeaders.CACHE_CONTROL, NO_STORE)
                .end(body instanceof EncodedJson encoded ? encoded.bytes() : Json.encodeToBuffer(body));
    }
}
