package dev.plaudit.internal.like.admin;

import dev.plaudit.internal.like.admin.Removals.Job;
import dev.plaudit.internal.like.admin.Removals.Progress;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.like.report.FoldBarrier;
import dev.plaudit.internal.mysql.LogRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.cache.ScriptOp;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Erases a user. Their holdings go first. Once a snapshot shows none, the log is scrubbed as far as that snapshot saw
 * it, so a like that races with the erasure is either removed or comes wholly after it.
 */
public final class UserErasure {

    private record Sight(List<Job> jobs, long head) {}

    private final Removals removals;
    private final FlushBarrier barrier;
    private final FoldBarrier fold;
    private final Database database;
    private final UpkeepScripts upkeep;
    private final List<Integer> partitions;

    public UserErasure(
            Removals removals,
            FlushBarrier barrier,
            FoldBarrier fold,
            Database database,
            UpkeepScripts upkeep,
            List<Integer> partitions) {
        this.removals = removals;
        this.barrier = barrier;
        this.fold = fold;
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
                        ? new LogScrubber(database, fold, user, resources -> forget(user, resources))
                                .scrubUpTo(sight.head)
                                .map(finished -> new Progress(0, finished))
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

    private Future<?> forget(String user, Set<Resource> resources) {
        return Futures.each(resources, resource -> upkeep.forget(resource, user));
    }
}
