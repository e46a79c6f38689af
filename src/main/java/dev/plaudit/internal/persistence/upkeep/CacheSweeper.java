package dev.plaudit.internal.persistence.upkeep;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Trims the entries that have been written to, and lets them expire again once MySQL has their changes. */
public final class CacheSweeper {
    private static final Duration MAX_REST = Duration.ofSeconds(2);

    private static final int ENTRIES_PER_CALL = 250;

    private final UpkeepScripts upkeep;
    private final FilterBuilder filters;
    private final List<Integer> partitions;

    /** A busy entry is visited no more often than this. */
    private final Duration rest;

    /** Flushed changes stay this long, or a lookup in MySQL could be out of date each time that it came back. */
    private final Duration quiet;

    public CacheSweeper(UpkeepScripts upkeep, FilterBuilder filters, Settings settings) {
        this.rest = Collections.min(List.of(MAX_REST, settings.cache().ttl()));
        this.quiet = rest.dividedBy(2);
        this.upkeep = upkeep;
        this.filters = filters;
        this.partitions = settings.allPartitions();
    }

    public Duration period() {
        return rest.dividedBy(4);
    }

    /** Answers whether more entries are due. */
    public Future<Boolean> sweep() {
        return Futures.each(partitions, partition -> sweep(partition).otherwise(false))
                .map(more -> more.contains(true));
    }

    private Future<Boolean> sweep(int partition) {
        return upkeep.pinned(partition, rest, ENTRIES_PER_CALL)
                .compose(due -> due.isEmpty()
                        ? succeededFuture(false)
                        : upkeep.release(partition, due, quiet)
                                .compose(untrimmed -> Futures.sequentially(untrimmed, this::trim))
                                .map(due.size() == ENTRIES_PER_CALL));
    }

    /** A busy entry always has a little more to trim, so each visit has an end. */
    private Future<Void> trim(Resource resource) {
        Deadline visit = Deadline.after(MAX_REST);
        AtomicInteger skip = new AtomicInteger();
        return Futures.repeat(() -> upkeep.trim(resource, quiet, skip.get()).map(next -> {
            if (next == UpkeepScripts.NEEDS_FILTER) {
                filters.rebuild(resource);
            }
            skip.set(next);
            return next >= 0 && !visit.hasPassed();
        }));
    }
}
