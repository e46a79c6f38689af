package dev.plaudit.internal.like.admin;

import dev.plaudit.internal.mysql.likes.LikeRow;
import dev.plaudit.internal.redis.codec.WriteOutcome;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gives one user's likes, hidden ones too, and their resources to another. */
public final class UserMerge {
    private final AdminWork work;
    private final Blocking blocking;

    public UserMerge(AdminWork work, Blocking blocking) {
        this.work = work;
        this.blocking = blocking;
    }

    public Future<Answers.Moved> merge(String user, String into) {
        return AdminWork.forAWhile(() -> work.read(session -> UserHoldings.read(session, user))
                        .compose(found -> blocking.allowHiddenLikes(
                                        found.hidden().isEmpty() ? List.of() : List.of(into))
                                .compose(allowed -> work.apply(handOver(found, user, into), WriteOutcome.LIKED))
                                .map(moved -> new AdminWork.StepProgress(moved, found.isAll()))))
                .map(progress -> new Answers.Moved(progress.counted(), progress.finished()));
    }

    private static List<Write.OnResource> handOver(UserHoldings found, String user, String into) {
        List<Write.OnResource> ops = new ArrayList<>();
        found.liked().forEach(resource -> ops.add(new AdminWrite.MoveLike(resource, user, into)));
        found.hidden()
                .forEach(row -> ops.add(
                        new AdminWrite.PutLike(row.resource(), into, row.liker().stance(), true)));
        // Stamps wait for the last like, or one beyond this step's could be erased with them before it has moved.
        Stream<Resource> stamped =
                found.liked().size() < AdminWork.ROWS_PER_STEP && found.hidden().size() < AdminWork.ROWS_PER_STEP
                        ? found.stamped().stream()
                        : Stream.empty();
        Stream.concat(found.hidden().stream().map(LikeRow::resource), stamped)
                .distinct()
                .forEach(resource -> {
                    ops.add(new AdminWrite.MoveLike(resource, user, into));
                    ops.add(new AdminWrite.EraseLike(resource, user));
                });
        found.owned().forEach(resource -> ops.add(Write.SetAttributes.replacingOwner(resource, user, into)));
        return ops;
    }
}
