package dev.plaudit;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.http.HttpVerticle;
import dev.plaudit.internal.http.SharedHttpState;
import dev.plaudit.internal.like.LikeVerticle;
import dev.plaudit.internal.like.copy.NodeCopy;
import dev.plaudit.internal.persistence.PersistenceVerticle;
import dev.plaudit.internal.persistence.Startup;
import dev.plaudit.internal.request.AdminCommand.WarmCommand;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Handlers;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.runtime.EventLoopPlacer;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The whole service as one verticle, for any Vert.x application to deploy. Undeploying it finishes the requests in
 * hand and flushes to MySQL.
 */
public final class Plaudit extends VerticleBase {
    private static final Logger LOG = LoggerFactory.getLogger(Plaudit.class);
    private static final AtomicInteger FREE_PORTS = new AtomicInteger();

    private final Settings settings;
    private final Addresses addresses = Addresses.unique();
    private final NodeState node = new NodeState();

    private volatile int port;
    private AutoCloseable gcMetrics = () -> {};

    public Plaudit(Settings settings) {
        this.settings = settings;
    }

    /** Each HTTP verticle shares the thread of its like verticle. The flush has its own, so that requests cannot starve it. */
    @Override
    public Future<?> start() {
        return new Startup(vertx, settings, node)
                .run()
                .compose(guestKey -> SharedHttpState.load(vertx, settings, guestKey, node.metrics()))
                .compose(this::deployVerticles)
                .onSuccess(started -> {
                    gcMetrics = node.metrics().watchGarbageCollection();
                    warm();
                });
    }

    @Override
    public Future<?> stop() throws Exception {
        gcMetrics.close();
        return super.stop();
    }

    /** The port that HTTP is served on, once it has started. */
    public int port() {
        return port;
    }

    private Future<Void> deployVerticles(SharedHttpState shared) {
        EventLoopPlacer placer = new EventLoopPlacer(vertx);
        List<Integer> numbers =
                IntStream.range(0, settings.eventLoops()).boxed().toList();
        NodeCopy copy = new NodeCopy(settings, node.metrics());
        List<Thread> loops = new ArrayList<>();
        int wantedPort = settings.http().port() == 0
                ? FREE_PORTS.decrementAndGet()
                : settings.http().port();
        return Futures.sequentially(
                        numbers,
                        n -> placer.deployAlone(new LikeVerticle(settings, addresses, node, copy, n))
                                .map(loops::add))
                .compose(deployed -> placer.deployAlone(new PersistenceVerticle(settings, addresses, node)))
                .compose(deployed -> Futures.sequentially(numbers, n -> {
                    HttpVerticle http = new HttpVerticle(settings, addresses, node, shared, n, wantedPort);
                    return placer.deployOn(loops.get(n), http).onSuccess(loop -> port = http.port());
                }));
    }

    private void warm() {
        if (settings.cache().warm() > 0) {
            new Gateway(vertx, addresses.likeVerticle(0))
                    .ask(Call.trusted(
                            new WarmCommand(List.of(), settings.cache().warm()), Handlers::warm))
                    .onFailure(failure -> LOG.warn("cache.warm has not finished: {}", failure.getMessage()));
        }
    }
}
