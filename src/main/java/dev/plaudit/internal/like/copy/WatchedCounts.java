package dev.plaudit.internal.like.copy;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.request.bus.CountFeed;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Resource;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Sends the sockets the new counts of the resources that they watch, whichever node made the change. */
public final class WatchedCounts implements JournalFollower.JournalListener {
    /** The sockets' side asks again every 3 s for as long as it watches a resource. */
    private static final Duration WATCH = Duration.ofSeconds(10);

    private final RedisStore redis;
    private final JournalPoller journals;
    private final Context context = requireNonNull(Vertx.currentContext());
    private final TypeCatalog types;
    private final CountFeed feed;

    /** The one that expires first comes first. Bounded by the sockets and their subscriptions. */
    private final Map<Resource, Deadline> watched = new LinkedHashMap<>();

    private final BitSet partitions = new BitSet();
    private volatile boolean isWatching;

    public WatchedCounts(RedisStore redis, JournalPoller journals, TypeCatalog types, CountFeed feed) {
        this.redis = redis;
        this.journals = journals;
        this.types = types;
        this.feed = feed;
        journals.follower().addListener(this);
    }

    /** Every change after this completes is sent, so the caller reads the counts only then. */
    public Future<?> watch(List<Resource> resources) {
        Deadline expiry = Deadline.after(WATCH);
        BitSet wanted = new BitSet();
        for (Resource resource : resources) {
            watched.remove(resource);
            watched.put(resource, expiry);
            wanted.set(redis.partition(resource));
        }
        partitions.or(wanted);
        isWatching = true;
        return journals.catchUp(wanted, Duration.ofSeconds(1));
    }

    public List<CountFeed.WatchedCount> counts(List<Resource> resources, List<Tally> tallies) {
        return IntStream.range(0, resources.size())
                .mapToObj(i -> count(resources.get(i), tallies.get(i)))
                .toList();
    }

    /** Called on a timer. */
    public Future<?> followIfWatched(Duration period) {
        Iterator<Deadline> oldest = watched.values().iterator();
        while (oldest.hasNext() && oldest.next().hasPassed()) {
            oldest.remove();
        }
        if (watched.isEmpty()) {
            partitions.clear();
            isWatching = false;
        }
        return journals.catchUp(partitions, period);
    }

    @Override
    public void replayed(List<ResourceEdit> edits) {
        if (isWatching) {
            context.runOnContext(own -> publish(edits));
        }
    }

    private void publish(List<ResourceEdit> edits) {
        List<CountFeed.WatchedCount> summaries = edits.stream()
                .filter(edit -> !edit.changes().isEmpty() && watched.containsKey(edit.resource()))
                .map(edit -> count(edit.resource(), edit.after()))
                .toList();
        if (!summaries.isEmpty()) {
            feed.publish(summaries);
        }
    }

    /** The next time that the sockets' side asks, it reads what was missed. */
    @Override
    public void restarted(int partition) {}

    private CountFeed.WatchedCount count(Resource resource, Tally tally) {
        return new CountFeed.WatchedCount(types.summary(resource, tally), tally.attributes());
    }
}
