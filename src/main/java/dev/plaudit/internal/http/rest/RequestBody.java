package dev.plaudit.internal.http.rest;

import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.http.json.JsonBodies;
import dev.plaudit.internal.http.limits.BodyBudget;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one request's body, within the node's {@link BodyBudget}. */
final class RequestBody {
    private final HttpServerRequest request;
    private final BodyBudget budget;
    private final Caller caller;
    private final Promise<Buffer> whole = Promise.promise();
    private Buffer bytes = Buffer.buffer();
    private BodyBudget.@Nullable Reservation reservation;

    RequestBody(HttpServerRequest request, BodyBudget budget, Caller caller) {
        this.request = request;
        this.budget = budget;
        this.caller = caller;
    }

    static boolean isPresent(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        return length == null ? request.headers().contains(HttpHeaders.TRANSFER_ENCODING) : !length.equals("0");
    }

    /** The rest of one that is refused is read and dropped, so that the client gets as far as the answer. */
    Future<Map<String, Object>> read() {
        if (request.response().closed()) {
            throw cutShort();
        }
        String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (declared != null) {
            long length = Long.parseLong(declared);
            makeRoom(length, length);
        }
        request.handler(this::append)
                .exceptionHandler(broken -> whole.tryFail(cutShort()))
                .endHandler(end -> whole.tryComplete(bytes))
                .resume();
        return whole.future()
                .andThen(ended -> bytes = Buffer.buffer())
                .map(json -> json.length() == 0 ? Map.of() : JsonBodies.parse("the body", json.getBytes()));
    }

    /** To be called once, when the answer has been written. */
    void release() {
        if (reservation != null) {
            reservation.release();
        }
    }

    private void append(Buffer chunk) {
        if (!whole.future().isComplete()) {
            try {
                makeRoom(bytes.length() + (long) chunk.length(), JsonBodies.MAX_BYTES);
                bytes.appendBuffer(chunk);
            } catch (Problem refused) {
                whole.fail(refused);
            }
        }
    }

    /** @param longest the length that it may reach */
    private void makeRoom(long length, long longest) {
        if (length > JsonBodies.MAX_BYTES) {
            throw new Problem(Problem.Kind.TOO_LARGE, "the body must be at most 1 MiB");
        }
        if (reservation == null && length > BodyBudget.SMALL_BYTES) {
            reservation = budget.reserve(caller, longest);
        }
    }

    private static Problem cutShort() {
        return Problem.invalid("the body was cut short");
    }
}
