package dev.plaudit.internal.like.admin;

import dev.plaudit.internal.like.admin.Removals.Job;
import dev.plaudit.internal.like.admin.Removals.Progress;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.LogRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.TotalRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.cache.ScriptOp;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Erases a user. Their holdings go first. Once a snapshot shows none, the log is scrubbed as far as that snapshot saw
 * it, so a like that races with the erasure is either removed or comes wholly after it.
 */
public final class UserErasure {
    private static final int SCANNED_PER_STEP = 200_000;
    private static final int SCRUBBED_PER_STEP = 2000;

    private record Sight(List<Job> jobs, long head) {}

    private final Removals removals;
    private final FlushBarrier barrier;
    private final Database database;
    private final UpkeepScripts upkeep;
    private final List<Integer> partitions;

    public UserErasure(
            Removals removals,
            FlushBarrier barrier,
            Database database,
            UpkeepScripts upkeep,
            List<Integer> partitions) {
        this.removals = removals;
        this.barrier = barrier;
        this.database = database;
        this.upkeep = upkeep;
        this.partitions = partitions;
    }

    public Future<Answers.Removed> erase(String user) {
        return Removals.forAWhile(() -> step(user))
                .map(progress -> new Answers.Removed(progress.counted(), progress.finished()));
    }

    private Future<Progress> step(String user) {
        return barrier.settled(partitions)
                .compose(settled -> database.snapshot(session -> look(session, user)))
                .compose(sight -> sight.jobs.isEmpty()
                        ? scrub(user, sight.head).map(finished -> new Progress(0, finished))
                        : removals.apply(sight.jobs, WriteResult.Kind.UNLIKED)
                                .map(removed -> new Progress(removed, false)));
    }

    private static Future<Sight> look(SqlSession session, String user) {
        Resource profile = Resource.profileOf(user);
        return Removals.holdings(session, user)
                .compose(holdings -> ResourceRows.tally(session, profile).compose(stored -> {
                    List<Job> jobs = new ArrayList<>(holdings.handOver(user, null));
                    if (stored.owner() != null) {
                        jobs.add(new Job(profile, List.of(ScriptOp.setOwner(Change.Source.ADMIN, null))));
                    }
                    return LogRows.bounds(session).map(log -> new Sight(jobs, log.head()));
                }));
    }

    /** One stretch of the log. It also leads to the cache entries that may still name the user, so those go first. */
    private Future<Boolean> scrub(String user, long head) {
        String bookmark = "erase." + Digests.alias(user);
        return database.read(session -> StateRows.get(session, bookmark)
                        .map(stored -> stored.map(Long::parseLong).orElse(0L))
                        .compose(after -> stretch(session, user, after, head)))
                .compose(stretch -> forget(user, stretch.mentions.values())
                        .compose(forgotten -> database.write(session -> LogRows.scrub(
                                        session, List.copyOf(stretch.mentions.keySet()), user)
                                .compose(scrubbed -> stretch.end < head
                                        ? StateRows.lock(session, bookmark, "0")
                                                .compose(held -> StateRows.set(session, bookmark, stretch.end))
                                        : TotalRows.deleteZeros(session, user)
                                                .compose(gone -> StateRows.delete(session, bookmark)))))
                        .map(stretch.end >= head));
    }

    private record Stretch(Map<Long, Resource> mentions, long end) {}

    private static Future<Stretch> stretch(SqlSession session, String user, long after, long head) {
        return LogRows.endOfStretch(session, after, head, SCANNED_PER_STEP)
                .compose(end -> LogRows.naming(session, after, end, user, SCRUBBED_PER_STEP)
                        .map(mentions -> new Stretch(
                                mentions,
                                mentions.size() < SCRUBBED_PER_STEP ? end : Collections.max(mentions.keySet()))));
    }

    private Future<?> forget(String user, Collection<Resource> mentioned) {
        Set<Resource> resources = new HashSet<>(mentioned);
        resources.add(Resource.profileOf(user));
        return Futures.each(resources, resource -> upkeep.forget(resource, user));
    }
}
