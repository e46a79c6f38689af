package dev.plaudit.internal.runtime;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Runs the work that has the same key one after another, in the order given. Confined to one context. */
public final class KeyedSequence<K> {
    private final Map<K, Future<?>> last = new HashMap<>();

    public <T> Future<T> run(K key, Supplier<Future<T>> work) {
        Promise<T> done = Promise.promise();
        Future<?> before = last.put(key, done.future());
        if (before == null) {
            start(key, work, done);
        } else {
            // A new turn, so that a long line of work that fails at once does not overflow the stack.
            Context own = Vertx.currentContext();
            before.onComplete(ended -> own.runOnContext(later -> start(key, work, done)));
        }
        return done.future();
    }

    private <T> void start(K key, Supplier<Future<T>> work, Promise<T> done) {
        Futures.attempt(work).onComplete(outcome -> {
            last.remove(key, done.future());
            done.handle(outcome);
        });
    }
}
