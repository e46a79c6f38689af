package dev.plaudit.internal.runtime;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

public final class Futures {
    private Futures() {}

    /** Runs the step again for as long as it answers true. */
    public static Future<Void> repeat(Supplier<Future<Boolean>> step) {
        Promise<Void> done = Promise.promise();
        repeat(step, done);
        return done.future();
    }

    private static void repeat(Supplier<Future<Boolean>> step, Promise<Void> done) {
        attempt(step).onFailure(done::fail).onSuccess(again -> {
            if (again) {
                Vertx.currentContext().runOnContext(later -> repeat(step, done));
            } else {
                done.complete();
            }
        });
    }

    /** Turns an exception on the way to a future into a failed future. */
    public static <T> Future<T> attempt(Supplier<Future<T>> work) {
        try {
            return work.get();
        } catch (RuntimeException failure) {
            return failedFuture(failure);
        }
    }

    /** Works on the items side by side. The results are in the items' order. */
    public static <T, R> Future<List<R>> each(Collection<T> items, Function<T, Future<R>> work) {
        List<Future<R>> started = new ArrayList<>(items.size());
        items.forEach(item -> started.add(work.apply(item)));
        return Future.all(started).map(all -> all.<R>list());
    }

    /** Works on the items one after another, and stops at a failure. */
    public static <T> Future<Void> sequentially(Collection<T> items, Function<T, Future<?>> work) {
        Iterator<T> rest = items.iterator();
        return repeat(() -> rest.hasNext() ? work.apply(rest.next()).map(rest.hasNext()) : succeededFuture(false));
    }

    /**
     * The work's outcome, or the other if it takes too long; the work itself goes on. {@code Future.timeout} will not do: on
     * a future that has no context it fires on a thread of Netty's, and takes confined state there with it.
     */
    public static <T> Future<T> within(Duration limit, Future<T> work, Future<T> otherwise) {
        if (work.isComplete()) {
            return work;
        }
        Vertx vertx = Vertx.currentContext().owner();
        Promise<T> first = Promise.promise();
        long timer = vertx.setTimer(limit.toMillis(), late -> otherwise.onComplete(first));
        work.onComplete(outcome -> {
            if (vertx.cancelTimer(timer)) {
                first.handle(outcome);
            }
        });
        return first.future();
    }

    public static Future<Void> pause(Vertx vertx, long millis) {
        return millis < 1 ? succeededFuture() : vertx.timer(millis);
    }

    public static <T> List<List<T>> chunks(List<T> items, int size) {
        List<List<T>> chunks = new ArrayList<>();
        for (int from = 0; from < items.size(); from += size) {
            chunks.add(items.subList(from, Math.min(items.size(), from + size)));
        }
        return chunks;
    }
}
