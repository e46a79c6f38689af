package dev.plaudit.internal.runtime;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import io.vertx.core.Context;
import io.vertx.core.Deployable;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Deploys verticles on the event loops that are wanted for them. Vert.x deals its loops out in turn and cannot be asked for one. So a
 * deployment that lands on another starts nothing, is undone and is tried again. Confined to one context.
 */
public final class EventLoopPlacer {
    /** When one unwanted loop has come up this often, there is no better one. */
    private static final int MAX_ROUNDS = 3;

    private final Vertx vertx;
    private final Set<Thread> taken = new HashSet<>();

    public EventLoopPlacer(Vertx vertx) {
        this.vertx = vertx;
    }

    /** On a loop that none of the earlier verticles has, if there is one. Answers with its thread. */
    public Future<Thread> deployAlone(Deployable verticle) {
        Set<Thread> others = Set.copyOf(taken);
        return deploy(verticle, loop -> !others.contains(loop), new ArrayList<>())
                .onSuccess(taken::add);
    }

    public Future<Thread> deployOn(Thread wanted, Deployable verticle) {
        return deploy(verticle, wanted::equals, new ArrayList<>());
    }

    private Future<Thread> deploy(Deployable verticle, Predicate<Thread> isWanted, List<Thread> skipped) {
        Placement attempt = new Placement(
                verticle, loop -> isWanted.test(loop) || Collections.frequency(skipped, loop) == MAX_ROUNDS);
        return vertx.deployVerticle(attempt).compose(id -> {
            Thread loop = requireNonNull(attempt.loop);
            if (attempt.started) {
                return succeededFuture(loop);
            }
            skipped.add(loop);
            return vertx.undeploy(id).compose(undone -> deploy(verticle, isWanted, skipped));
        });
    }

    private static final class Placement implements Deployable {
        private final Deployable verticle;
        private final Predicate<Thread> accepts;
        private volatile @Nullable Thread loop;
        private volatile boolean started;

        Placement(Deployable verticle, Predicate<Thread> accepts) {
            this.verticle = verticle;
            this.accepts = accepts;
        }

        @Override
        public Future<?> deploy(Context context) throws Exception {
            loop = Thread.currentThread();
            started = accepts.test(Thread.currentThread());
            return started ? verticle.deploy(context) : succeededFuture();
        }

        @Override
        public Future<?> undeploy(Context context) throws Exception {
            return started ? verticle.undeploy(context) : succeededFuture();
        }

        @Override
        public String toString() {
            return verticle.getClass().getSimpleName();
        }
    }
}
