package dev.plaudit.internal.http.live;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.auth.Caller;
import dev.plaudit.internal.http.limits.SubscriptionBudget;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Handlers;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.request.bus.CountFeed;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.PeriodicTask;
import dev.plaudit.internal.runtime.status.FailureLog;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The resources that one verticle's sockets watch. Only the latest summary of each is kept, so a socket that is full
 * costs nothing more and catches up in one frame.
 */
public final class Watchlist {
    /** Eight a second, which leaves room under the promised ten for the first. */
    private static final long TICK_MILLIS = 125;

    private static final long MIN_REST_MILLIS = 20;

    /** Reading again renews the watch, and brings what the journals did not, as after a recovery. */
    private static final Duration REREAD = Duration.ofSeconds(3);

    /** Between so many frames, other work gets its turn. */
    private static final int FRAMES_PER_TURN = 250;

    interface Watcher {
        /** Answers false, having sent nothing, if it is full. */
        boolean offer(String frame);

        Requester requester();

        Caller.Address address();

        /** Ends its subscription to a resource that it may no longer reach. */
        void revoke(Resource resource, Problem why);
    }

    private record Delivery(Watch watch, Watcher watcher) {}

    private final Vertx vertx;
    private final Gateway gateway;
    private final SubscriptionBudget budget;
    private final Map<Resource, Watch> watches = new HashMap<>();
    private final Set<Watch> behind = new HashSet<>();

    public Watchlist(Vertx vertx, Gateway gateway, SubscriptionBudget budget, FailureLog failures) {
        this.vertx = vertx;
        this.gateway = gateway;
        this.budget = budget;
        tickIn(TICK_MILLIS);
        new PeriodicTask(vertx, REREAD, this::reread, failures.ofTask("live")).runSoon();
    }

    SubscriptionBudget budget() {
        return budget;
    }

    /** It is sent nothing until {@link #greet} or {@link #remind}. */
    void add(Watcher watcher, Resource resource) {
        Watch watch = watches.computeIfAbsent(resource, Watch::new);
        watch.add(watcher);
        behind.add(watch);
    }

    void remove(Watcher watcher, Resource resource) {
        Watch watch = watches.get(resource);
        if (watch != null
                && watch.watchers().remove(watcher)
                && watch.watchers().isEmpty()) {
            watches.remove(resource);
            behind.remove(watch);
        }
    }

    public void hear(List<CountFeed.WatchedCount> counts) {
        for (CountFeed.WatchedCount count : counts) {
            Watch watch = watches.get(count.summary().resource());
            if (watch != null && watch.update(count)) {
                behind.add(watch);
            }
        }
    }

    /** By the latest that has been heard or read. */
    @Nullable
    Problem refusal(Watcher watcher, Resource resource) {
        Watch watch = watches.get(resource);
        return watch == null ? null : watch.refusal(watcher);
    }

    void revokeIfOutOfReach(Watcher watcher, Resource resource) {
        requireNonNull(watches.get(resource)).revokeIfOutOfReach(watcher);
    }

    /** The present counts, a page at a time. */
    Future<Void> read(List<Resource> resources) {
        return Futures.sequentially(Futures.chunks(resources, LookupQuery.MAX_RESOURCES), this::readPage);
    }

    /** Sends what is known now, without waiting for the tick. */
    void greet(Watcher watcher, Resource resource) {
        Watch watch = watches.get(resource);
        if (watch != null) {
            watch.start(watcher);
            deliver(new Delivery(watch, watcher));
        }
    }

    /** Sends it again with the next tick, even if it has not changed. */
    void remind(Watcher watcher, Resource resource) {
        Watch watch = watches.get(resource);
        if (watch != null) {
            watch.start(watcher);
            behind.add(watch);
        }
    }

    private Future<Object> readPage(List<Resource> resources) {
        return gateway.ask(Call.trusted(new LookupQuery(resources, null, null, true), Handlers::watch))
                .onSuccess(counts -> hear(((List<?>) counts)
                        .stream().map(CountFeed.WatchedCount.class::cast).toList()));
    }

    private Future<Boolean> reread() {
        return Futures.sequentially(
                        Futures.chunks(List.copyOf(watches.keySet()), LookupQuery.MAX_RESOURCES), this::readPage)
                .map(false);
    }

    private void tickIn(long millis) {
        vertx.setTimer(millis, due -> tick());
    }

    /** The next one waits for the last frame, so a crowd slows the updates and never the verticle. */
    private void tick() {
        long started = System.nanoTime();
        Queue<Delivery> due = new ArrayDeque<>();
        List<Watch> changed = List.copyOf(behind);
        changed.forEach(watch -> watch.watchers().forEach(watcher -> due.add(new Delivery(watch, watcher))));
        behind.clear();
        Futures.repeat(() -> {
                    for (int sent = 0; sent < FRAMES_PER_TURN && !due.isEmpty(); sent++) {
                        deliver(due.remove());
                    }
                    // A timer, since tasks that follow one another keep an event loop from its sockets.
                    return due.isEmpty()
                            ? succeededFuture(false)
                            : vertx.timer(1, TimeUnit.MICROSECONDS).map(true);
                })
                .andThen(delivered -> changed.stream()
                        .filter(watch -> !behind.contains(watch))
                        .forEach(Watch::forgetCount))
                .onComplete(delivered ->
                        tickIn(Math.max(MIN_REST_MILLIS, TICK_MILLIS - (System.nanoTime() - started) / 1_000_000)));
    }

    private void deliver(Delivery delivery) {
        if (!delivery.watch.bringUpToDate(delivery.watcher)) {
            behind.add(delivery.watch);
        }
    }
}
