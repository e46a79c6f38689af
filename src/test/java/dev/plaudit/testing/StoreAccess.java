package dev.plaudit.testing;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.function.Supplier;

/** The stores of a running service as another node would reach them, for taking that node's steps one at a time. */
public final class StoreAccess {
    private final Context context;
    private final RedisStore redis;
    private final Database database;

    public StoreAccess(Vertx vertx, Settings settings) {
        this.context = vertx.getOrCreateContext();
        this.redis = run(() -> succeededFuture(new RedisStore(vertx, settings, new NodeState())));
        this.database = run(() -> succeededFuture(new Database(vertx, settings.mysql(), new NodeState(), "test", 2)));
    }

    public RedisStore redis() {
        return redis;
    }

    public Database database() {
        return database;
    }

    /** On the context that the stores are confined to. */
    public <T> T run(Supplier<Future<T>> step) {
        Promise<T> done = Promise.promise();
        context.runOnContext(now -> Futures.attempt(step).onComplete(done));
        return done.future().toCompletionStage().toCompletableFuture().join();
    }
}
