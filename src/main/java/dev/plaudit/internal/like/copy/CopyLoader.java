package dev.plaudit.internal.like.copy;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.redis.cache.EntryScanner;
import dev.plaudit.internal.request.Request;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.status.FailureLog;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Fetches what the node's copy lacks, in the background. Whoever still needs something asks again. Confined to one context. */
public final class CopyLoader {
    private static final int MAX_PENDING = 1000;
    private static final Duration FILTER_RETRY = Duration.ofSeconds(5);

    /** After so many viewers who like a resource have been asked about one by one, all its likes are read from MySQL. */
    private static final int MISSES_PER_LOAD = 4;

    private static final int LIKES_PER_QUERY = 1000;
    private static final int BYTES_PER_LIKE = 64;

    private final NodeCopy copy;
    private final JournalPoller journals;
    private final EntryReader entries;
    private final EntryScanner scanner;
    private final FlushBarrier barrier;
    private final Database database;
    private final Consumer<Throwable> onFailure;
    private final Set<Object> pending = new HashSet<>();
    private Future<?> lastLoadOfLikes = succeededFuture();

    public CopyLoader(
            NodeCopy copy,
            JournalPoller journals,
            EntryReader entries,
            EntryScanner scanner,
            FlushBarrier barrier,
            Database database,
            FailureLog failures) {
        this.copy = copy;
        this.journals = journals;
        this.entries = entries;
        this.scanner = scanner;
        this.barrier = barrier;
        this.database = database;
        this.onFailure = failures.ofTask("copy");
    }

    /** The follower needs a place before the entry is read, or changes could fall between the two. */
    void loadSummary(Resource resource, int partition) {
        start(
                resource,
                () -> journals.catchUp(partition, Duration.ZERO)
                        .compose(placed ->
                                entries.read(resource, List.of(), true, Deadline.after(Request.DEFAULT_TIMEOUT)))
                        .onSuccess(state -> copy.add(resource, state.entry())));
    }

    void learn(CopiedSummary summary, Viewer viewer, EntryReader.EntryState state) {
        int bytes = summary.bytes();
        int misses = summary.learn(viewer, state.stance(0), state.tally().version());
        if (summary.bytes() != bytes) {
            copy.weighAgain(summary);
        }
        if (pending.size() < MAX_PENDING && summary.claimFilterRead(FILTER_RETRY)) {
            start(new Object(), () -> loadFilter(summary));
        }
        if (misses == MISSES_PER_LOAD
                && copy.allows(BYTES_PER_LIKE * state.tally().count())) {
            start(summary, () -> lastLoadOfLikes = lastLoadOfLikes.transform(previous -> loadLikes(summary)));
        }
    }

    private Future<?> loadFilter(CopiedSummary summary) {
        return scanner.likers(summary.resource(), summary.epoch())
                .compose(filter ->
                        journals.catchUp(summary.partition(), Duration.ZERO).map(filter))
                .andThen(read -> {
                    summary.setFilter(read.succeeded() ? read.result().orElse(null) : null);
                    copy.weighAgain(summary);
                });
    }

    private Future<?> loadLikes(CopiedSummary summary) {
        return barrier.settled(List.of(summary.partition())).compose(settled -> loadLikes(summary, ""));
    }

    private Future<Void> loadLikes(CopiedSummary summary, String after) {
        if (summary.state(null) == null) {
            return succeededFuture();
        }
        return database.read(session -> LikeRows.likersById(session, summary.resource(), after, LIKES_PER_QUERY))
                .compose(rows -> journals.catchUp(summary.partition(), Duration.ZERO)
                        .compose(followed -> {
                            summary.learn(rows);
                            copy.weighAgain(summary);
                            return rows.size() < LIKES_PER_QUERY
                                    ? succeededFuture()
                                    : loadLikes(
                                            summary, rows.get(rows.size() - 1).user());
                        }));
    }

    private void start(Object key, Supplier<Future<?>> load) {
        if (pending.size() < MAX_PENDING && pending.add(key)) {
            load.get().onComplete(done -> pending.remove(key)).onFailure(onFailure::accept);
        }
    }
}
