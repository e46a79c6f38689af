package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.ResourceRows;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.RankingRows;
import dev.plaudit.internal.mysql.likes.LikeKey;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.request.ReportQuery.RankingQuery;
import dev.plaudit.internal.request.ReportQuery.ReceivedQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * An owner's or a parent's resources in order. The order is folded from the log, so a fresh page waits for the flush and
 * then for the fold. The summaries come from the same moment of MySQL, and so agree with it.
 */
public final class Rankings {

    private static final Duration FRESHNESS_WAIT = Duration.ofSeconds(2);
    private static final int NEWEST_LIKERS = 3;
    private static final int MAX_NEW = 100;

    private final Database database;
    private final FlushBarrier flush;
    private final FoldBarrier fold;
    private final List<Integer> partitions;
    private final TypeCatalog types;

    public Rankings(Database database, FlushBarrier flush, FoldBarrier fold, Settings settings) {
        this.database = database;
        this.flush = flush;
        this.fold = fold;
        this.partitions = settings.allPartitions();
        this.types = new TypeCatalog(settings.types());
    }

    public Future<Page<Answers.Item>> ranking(RankingQuery query) {
        return behindFold(
                query.fresh(),
                (session, fresh) -> FoldedType.find(session, query.type(), types)
                        .compose(type -> type.isEmpty()
                                ? succeededFuture(new Page<Answers.Item>(List.of(), null, fresh))
                                : ranking(session, query, type.get(), fresh)));
    }

    public Future<Page<Answers.Received>> received(ReceivedQuery query) {
        return behindFold(
                query.fresh(),
                (session, fresh) -> FoldedType.named(session, query.types(), types)
                        .compose(folded -> RankingRows.latelyLiked(session, query.user(), query.types(), query.paging())
                                .map(found -> query.paging()
                                        .cut(
                                                found,
                                                position -> position,
                                                fresh && folded.stream().allMatch(FoldedType::isCounted))))
                        .compose(page -> received(
                                        session,
                                        query,
                                        page.items().stream()
                                                .map(at -> new Resource(at.type(), at.id()))
                                                .toList())
                                .map(items -> new Page<>(items, page.next(), page.fresh()))));
    }

    private Future<Page<Answers.Item>> ranking(SqlSession session, RankingQuery query, FoldedType type, boolean fresh) {
        boolean isCurrent = query.by() == RankBy.SCORE ? type.isScoredAs(types) : type.isCounted();
        return RankingRows.ranked(session, type, query.group(), query.by(), query.after(), query.limit() + 1)
                .compose(found -> {
                    String next = found.size() > query.limit()
                            ? found.get(query.limit() - 1).toCursor()
                            : null;
                    List<Resource> resources = found.stream()
                            .limit(query.limit())
                            .map(at -> new Resource(query.type(), at.id()))
                            .toList();
                    return items(session, resources, query.viewer())
                            .map(items -> new Page<>(items, next, fresh && isCurrent));
                });
    }

    private Future<List<Answers.Item>> items(SqlSession session, List<Resource> resources, @Nullable String viewer) {
        List<LikeKey> keys = viewer == null
                ? List.of()
                : resources.stream()
                        .map(resource -> new LikeKey(resource, viewer))
                        .toList();
        return tallies(session, resources)
                .compose(tallies -> LikeRows.find(session, keys)
                        .map(likes -> resources.stream()
                                .map(resource -> new Answers.Item(
                                        types.summary(resource, tallies.getOrDefault(resource, Tally.NONE)),
                                        viewer == null
                                                ? null
                                                : types.of(resource.type())
                                                        .show(likes.getOrDefault(
                                                                new LikeKey(resource, viewer), Stance.NONE)),
                                        null,
                                        null))
                                .toList()));
    }

    /** Leaves out a resource that has lost its likes or changed its owner since the last fold. */
    private Future<List<Answers.Received>> received(SqlSession session, ReceivedQuery query, List<Resource> resources) {
        List<Answers.Received> items = new ArrayList<>();
        return tallies(session, resources)
                .compose(tallies -> Futures.sequentially(resources, resource -> {
                    Tally tally = tallies.getOrDefault(resource, Tally.NONE);
                    return tally.count() == 0 || !query.user().equals(tally.owner())
                            ? succeededFuture()
                            : item(session, resource, tally, query.since()).onSuccess(items::add);
                }))
                .map(items);
    }

    private Future<Answers.Received> item(SqlSession session, Resource resource, Tally tally, @Nullable Moment since) {
        TypeRules rules = types.of(resource.type());
        return LikeRows.likers(session, resource, Paging.first(Paging.Order.NEWEST, NEWEST_LIKERS))
                .compose(likers -> {
                    Future<@Nullable Long> added =
                            since == null ? succeededFuture() : LikeRows.countAfter(session, resource, since, MAX_NEW);
                    return added.map(count -> new Answers.Received(
                            rules.summary(resource, tally),
                            likers.stream()
                                    .limit(NEWEST_LIKERS)
                                    .map(rules::show)
                                    .toList(),
                            count));
                });
    }

    /** The cache shows no version below its partition's epoch, and a version must not go back from one answer to the next. */
    private Future<Map<Resource, Tally>> tallies(SqlSession session, List<Resource> resources) {
        return CheckpointRows.all(session)
                .compose(checkpoints -> ResourceRows.tallies(session, resources).map(stored -> {
                    Map<Resource, Tally> shown = new HashMap<>();
                    stored.forEach((resource, tally) -> {
                        long epoch = checkpoints
                                .get(resource.partition(partitions.size()))
                                .epoch();
                        shown.put(resource, tally.atVersion(Math.max(tally.version(), epoch)));
                    });
                    return shown;
                }));
    }

    private <T> Future<T> behindFold(boolean wanted, BiFunction<SqlSession, Boolean, Future<T>> read) {
        Deadline deadline = Deadline.after(FRESHNESS_WAIT);
        return flush.fresh(partitions, wanted)
                .compose(flushed -> flushed && wanted ? fold.caughtUp(deadline) : succeededFuture(false))
                .compose(fresh -> database.snapshot(session -> read.apply(session, fresh)));
    }
}
