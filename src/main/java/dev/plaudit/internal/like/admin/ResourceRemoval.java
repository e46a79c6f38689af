package dev.plaudit.internal.like.admin;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.likes.HiddenLikeRows;
import dev.plaudit.internal.mysql.likes.LikeKey;
import dev.plaudit.internal.mysql.likes.LikeRow;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.mysql.likes.StampRows;
import dev.plaudit.internal.redis.codec.WriteOutcome;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes all likes off a resource: for good, or to give them to another. */
public final class ResourceRemoval {
    private static final int LIKERS_PER_STEP = 5000;

    /** As far as one step goes. */
    private record ResourceHoldings(Tally tally, List<Liker> likers, List<LikeRow> hidden, List<LikeKey> stamps) {
        boolean isAll() {
            return Stream.of(likers, hidden, stamps).allMatch(rows -> rows.size() < LIKERS_PER_STEP);
        }

        List<Write.OnResource> removal(Resource resource) {
            Set<String> erased = new LinkedHashSet<>();
            hidden.forEach(row -> erased.add(row.liker().user()));
            stamps.forEach(key -> erased.add(key.user()));
            List<Write.OnResource> ops = new ArrayList<>();
            erased.forEach(user -> ops.add(new AdminWrite.EraseLike(resource, user)));
            likers.stream()
                    .filter(liker -> !erased.contains(liker.user()))
                    .forEach(liker -> ops.add(new Write.Unlike(resource, liker.user())));
            return ops;
        }
    }

    private final AdminWork work;

    public ResourceRemoval(AdminWork work) {
        this.work = work;
    }

    public Future<Answers.Removed> remove(Resource resource) {
        return AdminWork.forAWhile(() -> holdings(resource, true)
                        .compose(found -> work.apply(found.removal(resource), WriteOutcome.UNLIKED)
                                .map(removed -> new AdminWork.StepProgress(removed, found.isAll()))))
                .map(progress -> new Answers.Removed(progress.counted(), progress.finished()));
    }

    /** The two may be on different servers, so MySQL has each like on the target before it leaves the source. */
    public Future<Answers.Moved> merge(Resource source, Resource target) {
        return AdminWork.forAWhile(() -> holdings(source, false)
                        .compose(found -> work.apply(copies(found, target), WriteOutcome.LIKED)
                                .compose(moved -> work.apply(found.removal(source))
                                        .compose(removed -> moveBase(
                                                found.tally.attributes().base(), source, target))
                                        .map(new AdminWork.StepProgress(moved, found.isAll())))))
                .map(progress -> new Answers.Moved(progress.counted(), progress.finished()));
    }

    private static List<AdminWrite> copies(ResourceHoldings found, Resource target) {
        List<AdminWrite> ops = new ArrayList<>();
        found.likers.forEach(liker -> ops.add(new AdminWrite.PutLike(target, liker.user(), liker.stance(), false)));
        found.hidden.forEach(row -> ops.add(
                new AdminWrite.PutLike(target, row.liker().user(), row.liker().stance(), true)));
        return ops;
    }

    /** A target that has the same base is taken to have it from an earlier call. */
    private Future<?> moveBase(@Nullable Long base, Resource source, Resource target) {
        return base == null
                ? succeededFuture()
                : work.apply(List.of(Write.SetAttributes.ofBase(target, base, true)))
                        .compose(set ->
                                base.equals(set.get(0).tally().attributes().base())
                                        ? work.apply(List.of(Write.SetAttributes.ofBase(source, null, false)))
                                        : succeededFuture());
    }

    private Future<ResourceHoldings> holdings(Resource resource, boolean withStamps) {
        return work.read(session -> ResourceRows.tally(session, resource)
                .compose(tally -> LikeRows.newest(session, resource, null, LIKERS_PER_STEP)
                        .compose(likers -> HiddenLikeRows.ofResource(session, resource, LIKERS_PER_STEP)
                                .compose(hidden -> StampRows.ofResource(
                                                session, resource, withStamps ? LIKERS_PER_STEP : 0)
                                        .map(stamps -> new ResourceHoldings(tally, likers, hidden, stamps))))));
    }
}
