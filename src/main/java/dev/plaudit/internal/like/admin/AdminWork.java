package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.like.write.LikeWriter;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.redis.codec.WriteOutcome;
import dev.plaudit.internal.redis.codec.WriteResult;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Resource;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs admin calls as ordinary ops on what MySQL lists behind the barrier. A step keeps no state, so a call that dies
 * half-way is finished by the next.
 */
public final class AdminWork {
    /** Of each kind of row. */
    static final int ROWS_PER_STEP = 1000;

    private static final Duration CALL = Duration.ofSeconds(3);
    private static final Duration STEP_TIMEOUT = Duration.ofSeconds(12);

    /** @param finished whether the step's ops were all that there was to do when it began */
    record StepProgress(long counted, boolean finished) {}

    private final LikeWriter writer;
    private final FlushBarrier barrier;
    private final Database database;
    private final List<Integer> partitions;

    public AdminWork(LikeWriter writer, FlushBarrier barrier, Database database, List<Integer> partitions) {
        this.writer = writer;
        this.barrier = barrier;
        this.database = database;
        this.partitions = partitions;
    }

    /** Repeats the step until it has finished or the call's time is up. */
    static Future<StepProgress> forAWhile(Supplier<Future<StepProgress>> step) {
        return forAWhile(step, 0, Deadline.after(CALL));
    }

    /** Reads a snapshot that holds every change acknowledged so far. */
    <T> Future<T> read(Function<SqlSession, Future<T>> query) {
        return barrier.settled(partitions).compose(settled -> database.snapshot(query));
    }

    /** Completes when MySQL holds the results, with how many of them have the given outcome. */
    Future<Long> apply(List<? extends Write.OnResource> ops, WriteOutcome counted) {
        return apply(ops)
                .map(results -> results.stream()
                        .filter(result -> result.outcome() == counted)
                        .count());
    }

    /** Ops on one resource apply in order. Completes when MySQL holds the results. */
    Future<List<WriteResult>> apply(List<? extends Write.OnResource> ops) {
        Map<Resource, List<Write.OnResource>> byResource = new LinkedHashMap<>();
        ops.forEach(op -> byResource
                .computeIfAbsent(op.resource(), first -> new ArrayList<>())
                .add(op));
        Deadline deadline = Deadline.after(STEP_TIMEOUT);
        return Futures.each(byResource.values(), chain -> writer.decide(chain, WriteOrigin.ADMIN, true, deadline))
                .compose(this::confirm);
    }

    private Future<List<WriteResult>> confirm(List<LikeWriter.Decision> decisions) {
        List<WriteResult> results = new ArrayList<>();
        Set<Checkpoint> written = new HashSet<>();
        for (LikeWriter.Decision decision : decisions) {
            written.addAll(decision.written());
            for (AsyncResult<WriteResult> result : decision.results()) {
                if (result.failed()) {
                    return failedFuture(result.cause());
                }
                results.add(result.result());
            }
        }
        return barrier.durable(written, Deadline.after(STEP_TIMEOUT)).map(results);
    }

    private static Future<StepProgress> forAWhile(Supplier<Future<StepProgress>> step, long before, Deadline deadline) {
        return step.get()
                .compose(progress -> progress.finished || deadline.hasPassed()
                        ? succeededFuture(new StepProgress(before + progress.counted, progress.finished))
                        : forAWhile(step, before + progress.counted, deadline));
    }
}
