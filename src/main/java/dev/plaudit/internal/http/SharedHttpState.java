package dev.plaudit.internal.http;

import dev.plaudit.config.Secret;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.auth.Credentials;
import dev.plaudit.internal.auth.RefusalLog;
import dev.plaudit.internal.http.limits.BodyBudget;
import dev.plaudit.internal.http.limits.BufferBudget;
import dev.plaudit.internal.http.limits.SubscriptionBudget;
import dev.plaudit.internal.http.log.RequestLog;
import dev.plaudit.internal.runtime.status.Metrics;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the HTTP verticles of one node share. Each part is safe to use from any thread. */
public final class SharedHttpState {
    private static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory();

    /** Parsed and answered, a body takes several times its length. */
    private static final long MAX_BODY_BYTES = MAX_HEAP_BYTES / 16;

    private static final long MAX_BUFFERED_BYTES = MAX_HEAP_BYTES / 8;

    private static final long MAX_SUBSCRIPTION_BYTES = MAX_HEAP_BYTES / 3;

    private final Credentials credentials;
    private final RefusalLog refusals;
    private final BodyBudget bodies;
    private final SubscriptionBudget subscriptions;
    private final RequestLog requestLog;
    private final @Nullable Supplier<CompletionStage<?>> reset;
    private final AtomicLong bufferedBytes = new AtomicLong();

    private SharedHttpState(
            Credentials credentials,
            RefusalLog refusals,
            RequestLog requestLog,
            @Nullable Supplier<CompletionStage<?>> reset) {
        this.reset = reset;
        this.requestLog = requestLog;
        this.credentials = credentials;
        this.refusals = refusals;
        this.bodies = new BodyBudget(MAX_BODY_BYTES, refusals);
        this.subscriptions = new SubscriptionBudget(MAX_SUBSCRIPTION_BYTES, refusals);
    }

    /** @param reset empties the service; null unless it is made for that */
    public static Future<SharedHttpState> load(
            Vertx vertx,
            Settings settings,
            Secret guestKey,
            Metrics metrics,
            @Nullable Supplier<CompletionStage<?>> reset) {
        RefusalLog refusals = new RefusalLog(metrics);
        return Credentials.load(vertx, settings.auth(), guestKey, refusals)
                .map(credentials ->
                        new SharedHttpState(credentials, refusals, new RequestLog(settings, metrics), reset));
    }

    Credentials credentials() {
        return credentials;
    }

    RefusalLog refusals() {
        return refusals;
    }

    RequestLog requestLog() {
        return requestLog;
    }

    @Nullable
    Supplier<CompletionStage<?>> reset() {
        return reset;
    }

    BodyBudget bodies() {
        return bodies;
    }

    SubscriptionBudget subscriptions() {
        return subscriptions;
    }

    BufferBudget newBufferBudget() {
        return new BufferBudget(MAX_BUFFERED_BYTES, bufferedBytes, refusals, System::nanoTime);
    }
}
