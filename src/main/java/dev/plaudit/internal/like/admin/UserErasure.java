package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.report.FoldBarrier;
import dev.plaudit.internal.mysql.ProfileRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.blocks.BlockNameRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.rules.Outcome;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Erases a user. Their holdings go first. Once a snapshot shows none, the log is scrubbed as far as that snapshot saw
 * it, so a like that races with the erasure is either removed or comes wholly after it.
 */
public final class UserErasure {

    private record Remains(List<Write.OnResource> ops, long head) {}

    private final AdminWork work;
    private final FoldBarrier fold;
    private final Database database;
    private final UpkeepScripts upkeep;
    private final Journal journal;
    private final List<Integer> partitions;

    public UserErasure(AdminWork work, FoldBarrier fold, Database database, RedisStore redis, Settings settings) {
        this.fold = fold;
        this.work = work;
        this.database = database;
        this.upkeep = new UpkeepScripts(redis, settings.cache());
        this.journal = new Journal(redis);
        this.partitions = settings.allPartitions();
    }

    public Future<Answers.Removed> erase(String user) {
        return work.run(AdminWork.Subject.user(user), session -> remains(session, user), found -> step(user, found))
                .compose(progress -> database.write(session -> BlockNameRows.erase(session, user))
                        .map(progress))
                .map(progress -> new Answers.Removed(progress.counted(), progress.finished()));
    }

    private Future<AdminWork.StepProgress> step(String user, Remains found) {
        if (found.ops.isEmpty()) {
            return new LogScrubber(database, fold, user, resources -> forget(user, resources))
                    .scrubUpTo(found.head)
                    .compose(this::trimJournalsIf)
                    .map(AdminWork.StepProgress.FINISHED::finishedIf);
        }
        // The log need not mention a resource that had only a hidden like or a stamp.
        List<Resource> unlogged = found.ops.stream()
                .filter(AdminWrite.EraseLike.class::isInstance)
                .map(Write.OnResource::resource)
                .toList();
        return work.apply(found.ops, Outcome.UNLIKED)
                .compose(progress -> forget(user, unlogged).map(progress.finishedIf(false)));
    }

    private static Future<Remains> remains(SqlSession session, String user) {
        return Holdings.ofUser(session, user)
                .compose(holdings -> ResourceRows.ownedBy(session, user, AdminWork.ROWS_PER_STEP)
                        .compose(owned -> ProfileRows.of(session, user).compose(profile -> {
                            List<Write.OnResource> ops = new ArrayList<>(holdings.erasure());
                            owned.forEach(
                                    resource -> ops.add(Write.SetAttributes.replacingOwner(resource, user, null)));
                            profile.ifPresent(set -> ops.add(ProfileEntries.write(user, null)));
                            return LogRows.bounds(session).map(log -> new Remains(ops, log.head()));
                        })));
    }

    /** A journal keeps the last seconds' changes after their flush, and those name the user. */
    private Future<Boolean> trimJournalsIf(boolean finished) {
        return finished
                ? Futures.each(partitions, partition -> journal.trim(partition, Duration.ZERO))
                        .map(true)
                : succeededFuture(false);
    }

    private Future<?> forget(String user, Collection<Resource> mentioned) {
        return Futures.each(Set.copyOf(mentioned), resource -> upkeep.forgetErased(resource, user))
                .compose(forgotten -> upkeep.forgetProfile(user));
    }
}
