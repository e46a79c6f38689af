package dev.plaudit.internal.persistence.upkeep;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.cache.LoadScripts;
import dev.plaudit.internal.redis.cache.PinTimes;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Lets changed entries expire again once MySQL has their changes, and drops the flushed part of the journals. */
public final class CacheSweeper {
    /** Nodes that follow a journal read it every 100 ms. One that has paused for longer than this starts again. */
    private static final Duration JOURNAL_KEPT = Duration.ofSeconds(3);

    private static final int ENTRIES_PER_CALL = 64;

    private final UpkeepScripts upkeep;
    private final LoadScripts loads;
    private final Journal journal;
    private final EntryTrimmer trimmer;
    private final NodeState node;
    private final List<Integer> partitions;

    public CacheSweeper(RedisStore redis, EntryTrimmer trimmer, Settings settings, NodeState node) {
        this.upkeep = new UpkeepScripts(redis, settings.cache());
        this.loads = new LoadScripts(redis);
        this.journal = new Journal(redis);
        this.trimmer = trimmer;
        this.node = node;
        this.partitions = settings.allPartitions();
    }

    public static Duration period(Settings.Cache cache) {
        return Duration.ofMillis(PinTimes.of(cache).afterBulkMicros() / 4000);
    }

    /** Answers whether more entries are due. A partition that fails holds up no other. */
    public Future<Boolean> sweep() {
        boolean isFull = node.stores().redisMemory().isOngoing();
        return Futures.each(
                        partitions,
                        partition -> journal.trim(partition, isFull ? Duration.ZERO : JOURNAL_KEPT)
                                .compose(trimmed -> release(partition, isFull))
                                .onFailure(node.failures().ofTask("sweeper")::accept)
                                .otherwise(false))
                .map(more -> more.contains(true) && !isFull);
    }

    private Future<Boolean> release(int partition, boolean hurry) {
        return upkeep.due(partition, hurry, ENTRIES_PER_CALL)
                .compose(due -> due.isEmpty()
                        ? succeededFuture(false)
                        : upkeep.release(partition, due, hurry).compose(outcomes -> followUp(due, outcomes)));
    }

    private Future<Boolean> followUp(List<Resource> due, List<UpkeepScripts.Release> outcomes) {
        List<Resource> damaged = new ArrayList<>();
        for (int r = 0; r < due.size(); r++) {
            if (outcomes.get(r) == UpkeepScripts.Release.NEEDS_TRIM) {
                trimmer.trimSoon(due.get(r));
            } else if (outcomes.get(r) == UpkeepScripts.Release.DAMAGED) {
                damaged.add(due.get(r));
            }
        }
        return Futures.each(damaged, resource -> loads.discardDamaged(resource, node.failures()))
                .map(due.size() >= ENTRIES_PER_CALL && outcomes.contains(UpkeepScripts.Release.RELEASED));
    }
}
