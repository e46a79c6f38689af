package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.TransferRows;
import dev.plaudit.internal.request.WriteParser;
import dev.plaudit.internal.rules.AdminRules;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Transfer;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives all that a resource has to another. Each like leaves the source as a {@link Transfer} before it reaches the target,
 * so no write to the source can be acknowledged and then undone by a copy. The source is frozen meanwhile.
 */
public final class ResourceMerge {
    /** @param hasPendingTransfers whether a transfer has yet to reach the target */
    private record MergeState(Tally source, Tally target, Holdings holdings, boolean hasPendingTransfers) {
        /** The source keeps {@code locked} and {@code trashed}. */
        boolean isDone() {
            return holdings.each().isEmpty()
                    && source.owner() == null
                    && source.attributes().withLocked(false).withTrashed(false).equals(Attributes.NONE);
        }
    }

    private final AdminWork work;

    public ResourceMerge(AdminWork work) {
        this.work = work;
    }

    /** A like counts for the call that delivers it, whichever call took it. Those that the timer delivers count for none. */
    public Future<Answers.Moved> merge(Resource source, Resource target) {
        return work.run(
                        AdminWork.Subject.resource(source),
                        session -> read(session, source, target),
                        state -> state.hasPendingTransfers ? deliver(target) : step(source, target, state))
                .map(progress -> new Answers.Moved(progress.counted(), progress.finished()));
    }

    private static Future<MergeState> read(SqlSession session, Resource source, Resource target) {
        return ResourceRows.tallies(session, List.of(source, target))
                .compose(tallies -> TransferRows.into(session, target, 1)
                        .compose(waiting -> Holdings.ofResource(session, source)
                                .map(holdings -> new MergeState(
                                        tallies.getOrDefault(source, Tally.NONE),
                                        tallies.getOrDefault(target, Tally.NONE),
                                        holdings,
                                        !waiting.isEmpty()))));
    }

    private Future<AdminWork.StepProgress> step(Resource source, Resource target, MergeState state) {
        Problem refusal = state.isDone() ? null : refusal(source, target, state);
        if (state.isDone() || refusal != null) {
            return work.apply(
                            state.source.frozenUntil() == null
                                    ? List.of()
                                    : List.of(new AdminWrite.SetFrozen(source, false)))
                    .compose(thawed -> refusal == null ? succeededFuture(thawed) : failedFuture(refusal));
        }
        List<AdminWrite> ops = new ArrayList<>(List.of(new AdminWrite.SetFrozen(source, true)));
        String scope = state.source.attributes().scope();
        if (scope != null && state.target.attributes().scope() == null) {
            // No like moves until the target is as private as the source.
            ops.add(new AdminWrite.InheritScope(target, scope));
        } else if (state.source.frozenUntil() != null) {
            long merge = ThreadLocalRandom.current().nextLong();
            state.holdings
                    .each()
                    .forEach(holding -> ops.add(new AdminWrite.MoveToResource(holding, target.id(), merge)));
            if (state.holdings.each().isEmpty()) {
                ops.add(new AdminWrite.MoveAttributes(source, target.id(), merge));
            }
        }
        return work.apply(ops).compose(taken -> deliver(target));
    }

    private Future<AdminWork.StepProgress> deliver(Resource target) {
        return work.deliver(AdminWork.Subject.resource(target)).map(progress -> progress.finishedIf(false));
    }

    /** Of merges that would hand likes round in a circle for ever, the one whose source has the higher id gives way. */
    private static @Nullable Problem refusal(Resource source, Resource target, MergeState state) {
        Moment own = state.source.frozenUntil();
        Moment other = state.target.frozenUntil();
        if (own != null
                && other != null
                && other.plus(AdminRules.FREEZE).micros() > own.micros()
                && source.id().compareTo(target.id()) > 0) {
            return new Problem(Problem.Kind.CONFLICT, "into is being merged into another resource");
        }
        long base = Stream.of(state.source, state.target)
                .map(tally -> tally.attributes().base())
                .filter(Objects::nonNull)
                .mapToLong(Long::longValue)
                .sum();
        return base > WriteParser.MAX_BASE
                ? new Problem(Problem.Kind.LIMIT_REACHED, "the two bases add up to more than " + WriteParser.MAX_BASE)
                : null;
    }
}
