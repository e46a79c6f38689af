package dev.plaudit.internal.like.write;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.backpressure.BacklogTracker;
import dev.plaudit.internal.redis.cache.CommitScript;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.request.bus.ChangePublisher;
import dev.plaudit.internal.request.bus.FlushTrigger;
import dev.plaudit.internal.value.write.ResourceEdit;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Passes on what each script call did: backlogs to the throttle, growth to the sweeper, and changes to the bus. */
public final class WriteEffects implements CommitScript.WriteObserver {
    private static final int SAMPLES_PER_STEP = 4;

    private final BacklogTracker backlog;
    private final FlushTrigger trigger;
    private final ChangePublisher publisher;
    private final int trimStep;

    public WriteEffects(BacklogTracker backlog, FlushTrigger trigger, ChangePublisher publisher, Settings.Cache cache) {
        this.backlog = backlog;
        this.trigger = trigger;
        this.publisher = publisher;
        this.trimStep = UpkeepScripts.trimStep(cache);
    }

    @Override
    public long backlogRoom(List<Integer> partitions) {
        return backlog.backlogRoom(partitions);
    }

    @Override
    public void backlog(int partition, long changes) {
        backlog.heard(partition, changes);
    }

    @Override
    public void edited(ResourceEdit edit) {
        if (edit.before().count() / trimStep != edit.after().count() / trimStep || isSampled(edit)) {
            trigger.trim(edit.resource());
        }
        publisher.publishSoon(edit.changes());
    }

    /** Unlikes and stamps add members but nothing to the count, so a few of those in each step call for a trim too. */
    private boolean isSampled(ResourceEdit edit) {
        long uncounted = edit.changes().size()
                + edit.unlogged().size()
                - Math.max(0, edit.after().count() - edit.before().count());
        return uncounted > 0 && ThreadLocalRandom.current().nextInt(trimStep) < SAMPLES_PER_STEP * uncounted;
    }
}
