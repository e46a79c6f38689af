package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.like.write.LikeWriter;
import dev.plaudit.internal.mysql.LikeRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.cache.ScriptOp;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.request.Command.MergeCommand;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.Paging;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Resource;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Removes a resource, and merges or erases a user, as ordinary ops on what MySQL lists behind the barrier. A step keeps
 * no state, so a call that dies half-way is finished by the next.
 */
public final class Removals {
    private static final Duration WORK = Duration.ofSeconds(3);
    private static final Duration STEP_TIMEOUT = Duration.ofSeconds(12);
    private static final int OPS_PER_CHAIN = 1000;
    private static final int LIKERS_PER_STEP = 5000;
    private static final int RESOURCES_PER_STEP = 1000;

    /** @param finished whether the step's ops were all that there was to do when it began */
    record Progress(long counted, boolean finished) {}

    /** What a user has, as far as one step goes. */
    record Holdings(List<Resource> liked, List<Resource> owned) {
        boolean isAll() {
            return liked.size() < RESOURCES_PER_STEP && owned.size() < RESOURCES_PER_STEP;
        }

        /** Gives it all to the heir; with none, takes it away. */
        List<Job> handOver(String user, @Nullable String heir) {
            ScriptOp like = heir == null ? ScriptOp.unlike(Change.Source.ADMIN, user) : ScriptOp.move(user, heir);
            return Stream.concat(
                            liked.stream().map(resource -> new Job(resource, List.of(like))),
                            owned.stream()
                                    .map(resource -> new Job(resource, List.of(ScriptOp.replaceOwner(user, heir)))))
                    .toList();
        }
    }

    record Job(Resource resource, List<ScriptOp> ops) {}

    private final LikeWriter decider;
    private final FlushBarrier barrier;
    private final Database database;
    private final List<Integer> partitions;

    public Removals(LikeWriter decider, FlushBarrier barrier, Database database, List<Integer> partitions) {
        this.decider = decider;
        this.barrier = barrier;
        this.database = database;
        this.partitions = partitions;
    }

    public Future<Answers.Removed> remove(Resource resource) {
        return forAWhile(() -> barrier.settled(List.of(resource.partition(partitions.size())))
                        .compose(settled ->
                                database.read(session -> LikeRows.users(session, resource, "", LIKERS_PER_STEP)))
                        .compose(users -> apply(unlikes(resource, users), WriteResult.Kind.UNLIKED)
                                .map(removed -> new Progress(removed, users.size() < LIKERS_PER_STEP))))
                .map(progress -> new Answers.Removed(progress.counted, progress.finished));
    }

    public Future<Answers.Moved> merge(MergeCommand merge) {
        return forAWhile(() -> barrier.settled(partitions)
                        .compose(settled -> database.read(session -> holdings(session, merge.user())))
                        .compose(
                                holdings -> apply(holdings.handOver(merge.user(), merge.into()), WriteResult.Kind.LIKED)
                                        .map(moved -> new Progress(moved, holdings.isAll()))))
                .map(progress -> new Answers.Moved(progress.counted, progress.finished));
    }

    static Future<Holdings> holdings(SqlSession session, String user) {
        return LikeRows.history(session, user, null, Paging.first(Paging.Order.OLDEST, RESOURCES_PER_STEP))
                .map(likes -> likes.stream()
                        .map(like -> new Resource(like.type(), like.id()))
                        .toList())
                .compose(liked -> ResourceRows.ownedBy(session, user, RESOURCES_PER_STEP)
                        .map(owned -> new Holdings(liked, owned)));
    }

    /** Repeats the step until it has finished or the call's time is up. */
    static Future<Progress> forAWhile(Supplier<Future<Progress>> step) {
        return forAWhile(step, 0, Deadline.after(WORK));
    }

    private static Future<Progress> forAWhile(Supplier<Future<Progress>> step, long before, Deadline deadline) {
        return step.get()
                .compose(progress -> progress.finished || deadline.hasPassed()
                        ? succeededFuture(new Progress(before + progress.counted, progress.finished))
                        : forAWhile(step, before + progress.counted, deadline));
    }

    /** Completes when MySQL holds the results, with how many of them are of the given kind. */
    Future<Long> apply(List<Job> jobs, WriteResult.Kind counted) {
        Deadline deadline = Deadline.after(STEP_TIMEOUT);
        return Futures.each(jobs, job -> decider.decide(job.resource, job.ops, deadline))
                .compose(decisions -> {
                    List<AsyncResult<WriteResult>> steps = decisions.stream()
                            .flatMap(each -> each.steps().stream())
                            .toList();
                    Optional<Throwable> failure = steps.stream()
                            .filter(AsyncResult::failed)
                            .map(AsyncResult::cause)
                            .findFirst();
                    if (failure.isPresent()) {
                        return failedFuture(failure.get());
                    }
                    Set<Checkpoint> written = decisions.stream()
                            .flatMap(each -> each.written().stream())
                            .collect(Collectors.toSet());
                    return barrier.durable(written, STEP_TIMEOUT)
                            .map(steps.stream()
                                    .filter(step -> step.result().kind() == counted)
                                    .count());
                });
    }

    private static List<Job> unlikes(Resource resource, List<String> users) {
        List<ScriptOp> ops = users.stream()
                .map(user -> ScriptOp.unlike(Change.Source.ADMIN, user))
                .toList();
        return Futures.chunks(ops, OPS_PER_CHAIN).stream()
                .map(some -> new Job(resource, some))
                .toList();
    }
}
