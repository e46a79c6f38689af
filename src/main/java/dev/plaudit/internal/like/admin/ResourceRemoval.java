package dev.plaudit.internal.like.admin;

import dev.plaudit.internal.mysql.likes.HiddenLikeRows;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.rules.Outcome;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes all that a resource has away for good, or one reaction. */
public final class ResourceRemoval {
    private final AdminWork work;

    public ResourceRemoval(AdminWork work) {
        this.work = work;
    }

    /** @param reaction null for everything */
    public Future<Answers.Removed> remove(Resource resource, @Nullable String reaction) {
        return (reaction == null ? removeAll(resource) : removeReaction(resource, reaction))
                .map(progress -> new Answers.Removed(progress.counted(), progress.finished()));
    }

    /** The attributes go last, since a scope keeps the likes private until then. */
    private Future<AdminWork.StepProgress> removeAll(Resource resource) {
        return work.run(
                AdminWork.Subject.resource(resource),
                session -> Holdings.ofResource(session, resource),
                found -> take(found.erasure(), found.isAll())
                        .compose(progress -> progress.finished()
                                ? work.apply(List.of(Write.SetAttributes.clearing(resource)))
                                        .map(progress)
                                : Future.succeededFuture(progress)));
    }

    private Future<AdminWork.StepProgress> removeReaction(Resource resource, String reaction) {
        int most = AdminWork.LIKERS_PER_STEP;
        return work.run(
                AdminWork.Subject.resource(resource),
                session -> LikeRows.holders(session, resource, reaction, most)
                        .compose(shown -> HiddenLikeRows.holders(session, resource, reaction, most)
                                .map(hidden -> Stream.concat(shown.stream(), hidden.stream())
                                        .toList())),
                users -> take(
                        users.stream()
                                .map(user -> new Write.Unlike(resource, user, reaction, null))
                                .toList(),
                        users.size() < most));
    }

    /** An op that finds nothing may have come after a merge gave the like to another user, so its step is not the last. */
    private Future<AdminWork.StepProgress> take(List<? extends Write.OnResource> ops, boolean areAll) {
        return work.apply(ops, Outcome.UNLIKED, Outcome.REACTED)
                .map(progress -> progress.finishedIf(areAll && progress.counted() == ops.size()));
    }
}
