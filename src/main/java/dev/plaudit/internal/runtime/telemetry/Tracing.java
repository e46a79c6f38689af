package dev.plaudit.internal.runtime.telemetry;

import dev.plaudit.model.Problem;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.internal.ContextInternal;
import io.vertx.core.spi.tracing.SpanKind;
import io.vertx.core.spi.tracing.TagExtractor;
import io.vertx.core.spi.tracing.VertxTracer;
import io.vertx.core.tracing.TracingPolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spans, made by the tracer of the Vert.x that the node runs on. With none, each method only runs the work.
 *
 * <p>A request's current span lives in a duplicate of its verticle's context. Many requests share one bus message and one
 * call to a store, so Vert.x cannot follow them by itself. Each gets its own span for the time that it waits for the shared
 * call, and goes on in its own context afterwards. No span holds a user's or a resource's id.
 *
 * <p>Only the internal {@link ContextInternal} can duplicate a context and reach its tracer.
 */
public final class Tracing {
    private static final TagExtractor<Map<String, String>> TAGS = new MapTags();

    private Tracing() {}

    public static boolean isOn() {
        ContextInternal context = ContextInternal.current();
        return context != null && context.tracer() != null;
    }

    /** One whose listeners run in the caller's span, whoever completes it. */
    public static <T> Promise<T> promise() {
        return isOn() ? ContextInternal.current().promise() : Promise.promise();
    }

    /** Runs the work in a new span, which goes on with the trace that the headers name, or else starts one. */
    public static <T> Future<T> serve(
            String name,
            Iterable<Map.Entry<String, String>> headers,
            Map<String, String> tags,
            Supplier<Future<T>> work) {
        if (!isOn()) {
            return work.get();
        }
        ContextInternal own = ContextInternal.current().unwrap().duplicate();
        VertxTracer<Object, Object> tracer = tracerOf(own);
        ContextInternal previous = own.beginDispatch();
        try {
            Object span = tracer.receiveRequest(own, SpanKind.RPC, TracingPolicy.ALWAYS, tags, name, headers, TAGS);
            return attempt(work)
                    .andThen(outcome -> tracer.sendResponse(own, statusTags(outcome), span, fault(outcome), TAGS));
        } finally {
            own.endDispatch(previous);
        }
    }

    /** Runs the work in a child of the current span, if there is one. */
    public static <T> Future<T> span(String name, Supplier<Future<T>> work) {
        return isOn() ? send(name, headers -> work.get()) : work.get();
    }

    /** The same. The work is given the headers with which {@link #serve} goes on: none if there is no trace. */
    public static <T> Future<T> send(String name, Function<Map<String, String>, Future<T>> work) {
        if (!isOn()) {
            return work.apply(Map.of());
        }
        ContextInternal context = ContextInternal.current();
        VertxTracer<Object, Object> tracer = tracerOf(context);
        Map<String, String> headers = new HashMap<>();
        Object span =
                tracer.sendRequest(context, SpanKind.RPC, TracingPolicy.PROPAGATE, Map.of(), name, headers::put, TAGS);
        Promise<T> done = context.promise();
        attempt(() -> work.apply(headers)).onComplete(outcome -> {
            tracer.receiveResponse(context, Map.of(), span, fault(outcome), TAGS);
            done.handle(outcome);
        });
        return done.future();
    }

    private static <T> Future<T> attempt(Supplier<Future<T>> work) {
        return Future.succeededFuture().compose(nothing -> work.get());
    }

    private static Map<String, String> statusTags(AsyncResult<?> outcome) {
        return Map.of("plaudit.status", Integer.toString(status(outcome)));
    }

    /** A refusal of the caller's request is no fault of the service. */
    private static @Nullable Throwable fault(AsyncResult<?> outcome) {
        return status(outcome) >= 500 ? outcome.cause() : null;
    }

    private static int status(AsyncResult<?> outcome) {
        return outcome.succeeded() ? 200 : outcome.cause() instanceof Problem problem ? problem.status() : 500;
    }

    @SuppressWarnings("unchecked") // A span is only ever handed back to the tracer that made it.
    private static VertxTracer<Object, Object> tracerOf(ContextInternal context) {
        return context.tracer();
    }

    private static final class MapTags implements TagExtractor<Map<String, String>> {
        @Override
        public int len(Map<String, String> tags) {
            return tags.size();
        }

        @Override
        public String name(Map<String, String> tags, int index) {
            return List.copyOf(tags.keySet()).get(index);
        }

        @Override
        public String value(Map<String, String> tags, int index) {
            return List.copyOf(tags.values()).get(index);
        }
    }
}
