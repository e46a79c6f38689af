package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.blocks.BlockRows;
import dev.plaudit.internal.rules.AdminRules;
import dev.plaudit.internal.rules.Outcome;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;

/** Gives one user's likes, hidden ones too, their stamps and their resources to another. */
public final class UserMerge {
    private record Belongings(Holdings holdings, List<Resource> owned, BlockState receiver) {}

    private final AdminWork work;
    private final Blocking blocking;

    public UserMerge(AdminWork work, Blocking blocking) {
        this.work = work;
        this.blocking = blocking;
    }

    public Future<Answers.Moved> merge(String user, String into) {
        return work.run(
                        AdminWork.Subject.user(user),
                        session -> Holdings.ofUser(session, user)
                                .compose(holdings -> ResourceRows.ownedBy(session, user, AdminWork.ROWS_PER_STEP)
                                        .compose(owned -> BlockRows.of(session, BlockRows.hashOf(into))
                                                .map(receiver -> new Belongings(holdings, owned, receiver)))),
                        found -> found.receiver.isBlocked()
                                ? failedFuture(AdminRules.mergeIntoBlockedUser())
                                : handOver(found, user, into))
                .map(progress -> new Answers.Moved(progress.counted(), progress.finished()));
    }

    /** A resource may be merged into another meanwhile, so only a step that finds the user owning none is the last. */
    private Future<AdminWork.StepProgress> handOver(Belongings found, String user, String into) {
        List<Write.OnResource> ops = new ArrayList<>();
        found.owned.forEach(resource -> ops.add(Write.SetAttributes.replacingOwner(resource, user, into)));
        found.holdings.each().forEach(holding -> ops.add(new AdminWrite.MoveToUser(holding, into)));
        boolean anyIsHidden = found.holdings.each().stream().anyMatch(holding -> holding.hidden() != null);
        return blocking.allowHiddenLikes(anyIsHidden ? List.of(into) : List.of())
                .compose(allowed -> work.apply(ops, Outcome.LIKED))
                .map(progress -> progress.finishedIf(found.holdings.isAll() && found.owned.isEmpty()));
    }
}
