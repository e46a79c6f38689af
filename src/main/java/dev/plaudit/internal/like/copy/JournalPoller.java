package dev.plaudit.internal.like.copy;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.JournalTails;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/** One like verticle's way of bringing the node's {@link JournalFollower} up to date. Confined to its context. */
public final class JournalPoller {
    private static final int CALLS_IN_FLIGHT = 8;

    private final RedisStore redis;
    private final JournalTails journals;
    private final JournalFollower follower;
    private final List<Supplier<Future<Void>>> groups = new ArrayList<>();

    public JournalPoller(Context context, RedisStore redis, JournalFollower follower) {
        this.redis = redis;
        this.journals = new JournalTails(redis);
        this.follower = follower;
        for (List<Integer> partitions : redis.groups()) {
            groups.add(Batcher.shared(context, CALLS_IN_FLIGHT, waiters -> read(partitions)));
        }
    }

    JournalFollower follower() {
        return follower;
    }

    /**
     * Afterwards the listeners have every change of these partitions that was acknowledged more than {@code maxAge} before
     * this call. With none, that takes a read of Redis that begins after the call, which all who wait share.
     */
    public Future<?> catchUp(BitSet partitions, Duration maxAge) {
        if (groups.size() == 1) {
            return partitions.isEmpty() ? succeededFuture() : catchUp(0, maxAge);
        }
        return Future.all(partitions.stream()
                .mapToObj(partition -> catchUp(partition, maxAge))
                .toList());
    }

    Future<Void> catchUp(int partition, Duration maxAge) {
        int group = redis.group(partition);
        return !maxAge.isZero() && follower.isYoungerThan(group, maxAge)
                ? succeededFuture()
                : Tracing.span("redis follow_journals", groups.get(group));
    }

    private Future<Void> read(List<Integer> partitions) {
        long began = System.nanoTime();
        List<JournalTails.JournalPlace> asked = follower.places(partitions);
        return journals.read(partitions, asked).compose(tails -> {
            if (!follower.replay(partitions, asked, tails)) {
                return read(partitions);
            }
            follower.caughtUp(redis.group(partitions.get(0)), began);
            return succeededFuture();
        });
    }
}
