package dev.plaudit.internal.like;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.backpressure.Admission;
import dev.plaudit.internal.like.copy.NodeCopy;
import dev.plaudit.internal.request.bus.CountFeed;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.request.bus.JsonEndpoint;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.eventbus.MessageConsumer;
import java.time.Duration;
import java.util.function.Supplier;

/** Answers requests from the event bus. */
public final class LikeVerticle extends VerticleBase {
    private final Settings settings;
    private final Addresses addresses;
    private final NodeState node;
    private final NodeCopy copy;
    private final int number;
    private Supplier<Future<?>> finish = Future::succeededFuture;

    public LikeVerticle(Settings settings, Addresses addresses, NodeState node, NodeCopy copy, int number) {
        this.settings = settings;
        this.addresses = addresses;
        this.node = node;
        this.copy = copy;
        this.number = number;
    }

    @Override
    public Future<?> start() {
        LikeParts parts = new LikeParts(vertx, settings, node, addresses);
        LikeHandlers handlers = parts.handlers(new CountFeed(vertx, addresses, number), copy);
        Admission admission = new Admission();

        Gateway.serve(
                vertx,
                addresses.likeVerticle(number),
                call -> admission.admit(call.request(), request -> call.runOn(handlers)));
        MessageConsumer<Object> json = JsonEndpoint.listen(vertx, new Gateway(vertx, addresses.likeVerticle(number)));
        finish = () -> Future.join(
                        json.unregister(), node.shutdown().httpVerticles().allStopped(context))
                .eventually(admission::close)
                .andThen(drained -> parts.stop());
        return json.completion()
                .onSuccess(listening -> node.shutdown().likeVerticles().started());
    }

    @Override
    public Future<?> stop() {
        node.shutdown().beginStopping();
        return Futures.within(Duration.ofSeconds(15), finish.get(), succeededFuture())
                .otherwiseEmpty()
                .andThen(finished -> node.shutdown().likeVerticles().stopped());
    }
}
