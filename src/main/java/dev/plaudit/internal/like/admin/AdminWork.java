package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.like.write.LikeWriter;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.TransferRows;
import dev.plaudit.internal.rules.Author;
import dev.plaudit.internal.rules.Outcome;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Transfer;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The one way that admin calls work beside live writes and beside each other. A step reads a snapshot of MySQL behind the
 * barrier, turns it into ordinary ops, and waits until MySQL has their results.
 *
 * <ul>
 * <li>An op goes by the like as it is when the op is decided. One that needs more from the snapshot does nothing if the
 * user has changed since, and then the step is not the last.
 * <li>A step acts only on a snapshot in which no {@link Transfer} concerns its subject. If one does, it delivers that.
 * <li>A step keeps no state, so a call that dies half-way is finished by the next.
 * </ul>
 */
public final class AdminWork {
    /** Of each kind of row. */
    static final int ROWS_PER_STEP = 1000;

    static final int LIKERS_PER_STEP = 5000;

    private static final Duration CALL = Duration.ofSeconds(3);
    private static final Duration STEP_TIMEOUT = Duration.ofSeconds(12);

    /** @param finished whether nothing is left of what the step's snapshot showed */
    record StepProgress(long counted, boolean finished) {
        static final StepProgress FINISHED = new StepProgress(0, true);

        StepProgress finishedIf(boolean condition) {
            return new StepProgress(counted, finished && condition);
        }
    }

    /** Lists the transfers that concern a call. */
    interface Subject {
        Future<List<Transfer>> transfers(SqlSession session);

        static Subject user(String user) {
            return session -> TransferRows.ofUser(session, user, LIKERS_PER_STEP);
        }

        static Subject resource(Resource resource) {
            return session -> TransferRows.into(session, resource, LIKERS_PER_STEP);
        }
    }

    private final LikeWriter writer;
    private final FlushBarrier barrier;
    private final Database database;
    private final List<Integer> partitions;
    private Set<Transfer> waitingTransfers = Set.of();

    public AdminWork(LikeWriter writer, FlushBarrier barrier, Database database, List<Integer> partitions) {
        this.writer = writer;
        this.barrier = barrier;
        this.database = database;
        this.partitions = partitions;
    }

    /** Called on a timer. Delivers the transfers of a merge that has died: those that were waiting the last time too. */
    public Future<?> deliverAbandoned() {
        Subject all = session -> TransferRows.any(session, LIKERS_PER_STEP);
        return database.read(session -> TransferRows.any(session, 1)).compose(first -> {
            boolean isAbandoned = !first.isEmpty() && waitingTransfers.containsAll(first);
            waitingTransfers = Set.copyOf(first);
            return isAbandoned ? deliver(all) : succeededFuture();
        });
    }

    /**
     * Repeats a step until one has finished or the call's time is up.
     *
     * @param act runs after the snapshot has ended
     */
    <T> Future<StepProgress> run(
            Subject subject, Function<SqlSession, Future<T>> query, Function<T, Future<StepProgress>> act) {
        return repeat(() -> step(subject, query, act), 0, Deadline.after(CALL));
    }

    /** Counts the likes that the targets have gained. */
    Future<StepProgress> deliver(Subject subject) {
        return read(session -> deliveries(session, subject)).compose(ops -> apply(ops, Outcome.LIKED));
    }

    /** Ops on one resource apply in order. Completes when MySQL holds the results, and counts those with these outcomes. */
    Future<StepProgress> apply(List<? extends Write.OnResource> ops, Outcome... counted) {
        Map<Resource, List<Write.OnResource>> byResource = new LinkedHashMap<>();
        ops.forEach(op -> byResource
                .computeIfAbsent(op.resource(), first -> new ArrayList<>())
                .add(op));
        Deadline deadline = Deadline.after(STEP_TIMEOUT);
        return Futures.each(byResource.values(), chain -> writer.write(chain, Author.ADMIN, true, deadline))
                .compose(chains -> {
                    List<Outcome> outcomes = chains.stream()
                            .flatMap(chain -> chain.results().stream())
                            .map(result -> result.orThrow().outcome())
                            .toList();
                    Set<Checkpoint> written = chains.stream()
                            .flatMap(chain -> chain.written().stream())
                            .collect(Collectors.toSet());
                    return barrier.durable(written, Deadline.after(STEP_TIMEOUT))
                            .map(new StepProgress(
                                    outcomes.stream()
                                            .filter(List.of(counted)::contains)
                                            .count(),
                                    !outcomes.contains(Outcome.OUTDATED)));
                });
    }

    private <T> Future<StepProgress> step(
            Subject subject, Function<SqlSession, Future<T>> query, Function<T, Future<StepProgress>> act) {
        return this.<Supplier<Future<StepProgress>>>read(session -> deliveries(session, subject)
                        .compose(waiting -> waiting.isEmpty()
                                ? query.apply(session).map(found -> () -> act.apply(found))
                                : succeededFuture(() -> apply(waiting).map(delivered -> delivered.finishedIf(false)))))
                .compose(Supplier::get);
    }

    /** Reads a snapshot that holds every change acknowledged so far. */
    private <T> Future<T> read(Function<SqlSession, Future<T>> query) {
        return barrier.settled(partitions).compose(settled -> database.snapshot(query));
    }

    private static Future<List<AdminWrite.Deliver>> deliveries(SqlSession session, Subject subject) {
        return subject.transfers(session)
                .compose(transfers -> ResourceRows.tallies(
                                session,
                                transfers.stream()
                                        .map(Transfer::target)
                                        .distinct()
                                        .toList())
                        .map(tallies -> transfers.stream()
                                .map(transfer -> new AdminWrite.Deliver(
                                        transfer,
                                        tallies.getOrDefault(transfer.target(), Tally.NONE)
                                                .version()))
                                .toList()));
    }

    private static Future<StepProgress> repeat(Supplier<Future<StepProgress>> step, long before, Deadline deadline) {
        return step.get()
                .compose(progress -> progress.finished || deadline.hasPassed()
                        ? succeededFuture(new StepProgress(before + progress.counted, progress.finished))
                        : repeat(step, before + progress.counted, deadline));
    }
}
