package dev.plaudit;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.LikeVerticle;
import dev.plaudit.internal.like.copy.NodeCopy;
import dev.plaudit.internal.persistence.PersistenceVerticle;
import dev.plaudit.internal.runtime.EventLoopPlacer;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The verticles that use Redis and MySQL. All that a node remembers of the stores goes when they are undeployed. */
final class StoreVerticles extends VerticleBase {
    private final Settings settings;
    private final Addresses addresses;
    private final NodeState node;
    private final List<Thread> loops = new ArrayList<>();

    StoreVerticles(Settings settings, Addresses addresses, NodeState node) {
        this.settings = settings;
        this.addresses = addresses;
        this.node = node;
    }

    /** The flush has a thread of its own, so that requests cannot starve it. */
    @Override
    public Future<?> start() {
        EventLoopPlacer placer = new EventLoopPlacer(vertx);
        NodeCopy copy = new NodeCopy(settings, node.metrics());
        return Futures.sequentially(
                        IntStream.range(0, settings.eventLoops()).boxed().toList(),
                        n -> placer.deployAlone(new LikeVerticle(settings, addresses, node, copy, n))
                                .map(loops::add))
                .compose(deployed -> placer.deployAlone(new PersistenceVerticle(settings, addresses, node)));
    }

    /** The thread of that like verticle, once it has started. */
    Thread loop(int number) {
        return loops.get(number);
    }
}
