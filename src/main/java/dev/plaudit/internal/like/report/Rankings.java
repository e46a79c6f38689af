package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.mysql.likes.LikeKey;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.mysql.ranking.RankingIndex;
import dev.plaudit.internal.request.ReportQuery.RankingQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.Group;
import dev.plaudit.internal.value.query.OnDemand;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.internal.value.query.RankPosition;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The resources of an owner, a parent or a whole type, in order. The order is folded from the log, so a fresh page waits for the
 * flush and then for the fold. The summaries come from the same moment of MySQL, and so agree with it.
 */
public record Rankings(FoldedTables tables) {
    public Future<Page<Answers.Item>> page(RankingQuery query, Requester requester) {
        Scoring scoring = tables.scoring(query.type());
        RankBy by = requireNonNullElse(query.by(), scoring.defaultOrder());
        if (by.isSort() && !scoring.sorts().contains(by)) {
            throw Problem.invalid(
                    "by may be " + by.word() + " only if the setting types." + query.type() + ".sorts lists it");
        }
        Deadline deadline = Deadline.after(FoldedTables.SHORT_WAIT);
        boolean isOnDemand = query.group().equals(Group.WHOLE_TYPE) && !by.isSort();
        return tables.fresh(query.fresh(), deadline)
                .compose(fresh -> (isOnDemand ? askForTypeRanking(query.type(), deadline) : succeededFuture())
                        .compose(asked -> tables.database()
                                .snapshot(session -> find(session, query.type()).compose(found -> {
                                    if (found.isEmpty()) {
                                        return succeededFuture(new Page<Answers.Item>(List.of(), null, fresh));
                                    }
                                    return new RankingScan(session, query, by, found.get(), requester)
                                            .page(
                                                    query.cursor(),
                                                    fresh && found.get().hasRanking(query.group(), by, scoring))
                                            .compose(page -> items(session, query, page.items())
                                                    .map(items -> new Page<>(items, page.next(), page.fresh())));
                                }))));
    }

    /** The first request waits a moment for it to be built, which is enough for a type of some thousands. */
    private Future<?> askForTypeRanking(String name, Deadline deadline) {
        Supplier<Future<Optional<FoldedType>>> read = () -> tables.database().read(session -> find(session, name));
        Predicate<FoldedType> isKept = type -> type.asked().contains(OnDemand.TYPE_RANKING);
        return read.get().compose(found -> {
            if (found.stream().allMatch(isKept)) {
                return succeededFuture();
            }
            tables.fold().ask(name, OnDemand.TYPE_RANKING);
            return tables.fold()
                    .await(
                            read,
                            later -> later.stream()
                                    .allMatch(isKept.and(type -> type.has(FoldedType.Stale.TYPE_RANKING))),
                            deadline);
        });
    }

    private Future<Optional<FoldedType>> find(SqlSession session, String type) {
        return FoldedType.find(session, type, tables.types());
    }

    private Future<List<Answers.Item>> items(SqlSession session, RankingQuery query, List<RankPosition> places) {
        String viewer = query.viewer();
        TypeRules rules = tables.types().of(query.type());
        List<Resource> resources = places.stream()
                .map(place -> new Resource(query.type(), place.id()))
                .toList();
        List<LikeKey> keys = viewer == null
                ? List.of()
                : resources.stream()
                        .map(resource -> new LikeKey(resource, viewer))
                        .toList();
        return tables.tallies(session, resources)
                .compose(tallies -> LikeRows.find(session, keys)
                        .map(likes -> places.stream()
                                .map(place -> {
                                    Resource resource = new Resource(query.type(), place.id());
                                    return new Answers.Item(
                                            rules.summary(resource, tallies.getOrDefault(resource, Tally.NONE)),
                                            viewer == null
                                                    ? null
                                                    : rules.show(likes.getOrDefault(
                                                            new LikeKey(resource, viewer), Stance.NONE)),
                                            null,
                                            null,
                                            place.by().isSort() ? place.value() : null);
                                })
                                .toList()));
    }

    private static final class RankingScan extends ReachableScan<RankPosition> {
        private final RankingQuery query;
        private final RankBy by;
        private final RankingIndex index;

        RankingScan(SqlSession session, RankingQuery query, RankBy by, FoldedType type, Requester requester) {
            super(session, requester, query.limit());
            this.query = query;
            this.by = by;
            this.index = new RankingIndex(session, type, query.group(), by);
        }

        /** Among many old resources, it is quicker to sort the recent ones than to pass over the rest. */
        @Override
        Future<List<RankPosition>> read(@Nullable RankPosition after, int size) {
            Moment since = query.createdAfter();
            return since != null && isSparse() ? index.nextPostedSince(since, after, size) : index.next(after, size);
        }

        @Override
        boolean matches(Attributes attributes) {
            Moment since = query.createdAfter();
            Moment createdAt = attributes.createdAt();
            return since == null || (createdAt != null && createdAt.micros() > since.micros());
        }

        @Override
        Resource resourceAt(RankPosition place) {
            return new Resource(query.type(), place.id());
        }

        @Override
        String cursorAt(RankPosition place) {
            return place.toCursor();
        }

        @Override
        RankPosition placeAt(String cursor) {
            return RankPosition.of(by, cursor);
        }
    }
}
