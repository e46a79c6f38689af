package dev.plaudit;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.http.HttpVerticle;
import dev.plaudit.internal.http.SharedHttpState;
import dev.plaudit.internal.like.LikeVerticle;
import dev.plaudit.internal.persistence.PersistenceVerticle;
import dev.plaudit.internal.persistence.Startup;
import dev.plaudit.internal.request.AdminCommand.WarmCommand;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Handlers;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.internal.VertxInternal;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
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
    private final List<Integer> loops;
    private volatile int port;
    private AutoCloseable gcMetrics = () -> {};

    public Plaudit(Settings settings) {
        this.settings = settings;
        this.loops = IntStream.range(0, settings.eventLoops()).boxed().toList();
    }

    /** Each HTTP verticle shares the thread of its like verticle. The flush has the next, so that requests cannot starve it. */
    @Override
    public Future<?> start() {
        return new Startup(vertx, settings, node)
                .run()
                .compose(guestKey -> SharedHttpState.load(vertx, settings, guestKey, node.metrics()))
                .compose(shared -> deployLikeVerticles()
                        .compose(deployed -> deployOn(loops.size(), new PersistenceVerticle(settings, addresses, node)))
                        .compose(deployed -> deployHttpVerticles(shared)))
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

    private Future<Void> deployLikeVerticles() {
        return Futures.sequentially(loops, n -> deployOn(n, new LikeVerticle(settings, addresses, node, n)));
    }

    private Future<Void> deployHttpVerticles(SharedHttpState shared) {
        int wanted = settings.http().port() == 0
                ? FREE_PORTS.decrementAndGet()
                : settings.http().port();
        return Futures.sequentially(loops, n -> {
            HttpVerticle http = new HttpVerticle(settings, addresses, node, shared, n, wanted);
            return deployOn(n, http).onSuccess(deployed -> port = http.port());
        });
    }

    /** Vert.x deals event loops out in turn, also to a clustered bus, so turns are skipped until the wanted one is next. */
    private Future<String> deployOn(int loop, Deployable verticle) {
        EventLoopGroup group = ((VertxInternal) vertx).eventLoopGroup();
        List<EventExecutor> all =
                StreamSupport.stream(group.spliterator(), false).toList();
        int next = all.indexOf(group.next()) + 1;
        for (int turns = Math.floorMod(loop - next, all.size()); turns > 0; turns--) {
            group.next();
        }
        return vertx.deployVerticle(verticle);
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
