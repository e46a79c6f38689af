package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.mysql.ranking.PositiveLikes;
import dev.plaudit.internal.mysql.ranking.RankingRows;
import dev.plaudit.internal.request.ReportQuery.ReceivedQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.PrivateReactions;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Position;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** "Ann and 12 others liked your post": an owner's resources by their newest like. Only likes with a score above 0 count. */
public record ReceivedLists(FoldedTables tables) {
    private static final int NEWEST_LIKERS = 3;
    private static final int MAX_NEW = 100;

    /** How many likes the searches of one page may look at, in equal shares. */
    private static final int LIKES_PER_PAGE = 40_000;

    public Future<Page<Answers.Received>> page(ReceivedQuery query, Requester requester) {
        return tables.fresh(query.fresh(), Deadline.after(FoldedTables.SHORT_WAIT))
                .compose(fresh -> tables.database()
                        .snapshot(session -> FoldedType.named(session, query.types(), tables.types())
                                .compose(types -> new ReceivedScan(session, query, requester)
                                        .page(
                                                query.cursor(),
                                                fresh
                                                        && types.stream()
                                                                .allMatch(type ->
                                                                        type.hasScores(tables.scoring(type.name())))))
                                .compose(page -> items(session, query, page.items(), requester)
                                        .map(items -> new Page<>(items, page.next(), page.fresh())))));
    }

    /** Leaves out a resource that has lost its likes or changed its owner since the last fold. */
    private Future<List<Answers.Received>> items(
            SqlSession session, ReceivedQuery query, List<Position> places, Requester requester) {
        List<Answers.Received> items = new ArrayList<>();
        return tables.tallies(
                        session, places.stream().map(ReceivedLists::resourceAt).toList())
                .compose(tallies -> Futures.sequentially(places, place -> {
                    Tally tally = tallies.getOrDefault(resourceAt(place), Tally.NONE);
                    return !query.user().equals(tally.owner())
                            ? succeededFuture()
                            : item(session, place, tally, query.since(), requester, LIKES_PER_PAGE / 2 / places.size())
                                    .onSuccess(item -> item.ifPresent(items::add));
                }))
                .map(items);
    }

    private Future<Optional<Answers.Received>> item(
            SqlSession session,
            Position place,
            Tally tally,
            @Nullable Moment since,
            Requester requester,
            int mayLookAt) {
        Resource resource = resourceAt(place);
        TypeRules rules = tables.types().of(place.type());
        Scoring scoring = Scoring.of(rules);
        List<String> positive = scoring.positiveReactions(tally);
        PrivateReactions hidden = requester.isBackend()
                ? PrivateReactions.NONE
                : PrivateReactions.of(rules.settings().privateReactions());
        List<String> named =
                positive.stream().filter(reaction -> !hidden.contains(reaction)).toList();
        // Where there are downvotes, a search starts below those that came after the newest like.
        boolean hasOthers = positive.size() < tally.reactions().size();
        Moment upTo = hasOthers ? place.at() : null;
        return new PositiveLikes(session, resource, scoring, named, mayLookAt)
                .newest(NEWEST_LIKERS, null, upTo)
                .compose(likers -> {
                    if (likers.isEmpty() && named.equals(positive)) {
                        return succeededFuture(Optional.empty());
                    }
                    Future<@Nullable Long> added = since == null
                            ? succeededFuture()
                            : hasOthers
                                    ? new PositiveLikes(session, resource, scoring, positive, mayLookAt)
                                            .newest(MAX_NEW, since, upTo)
                                            .map(likes -> (long) likes.size())
                                    : LikeRows.countAfter(session, resource, since, MAX_NEW);
                    return added.map(count -> Optional.of(new Answers.Received(
                            rules.summary(resource, tally),
                            likers.stream().map(rules::show).toList(),
                            count)));
                });
    }

    private static Resource resourceAt(Position place) {
        return new Resource(place.type(), place.id());
    }

    private static final class ReceivedScan extends ReachableScan<Position> {
        private final SqlSession session;
        private final ReceivedQuery query;
        private final Paging paging;

        ReceivedScan(SqlSession session, ReceivedQuery query, Requester requester) {
            super(session, requester, query.limit());
            this.session = session;
            this.query = query;
            this.paging = Paging.first(Paging.Order.NEWEST, query.limit());
        }

        @Override
        Future<List<Position>> read(@Nullable Position after, int size) {
            return RankingRows.latelyLiked(session, query.user(), query.types(), after, size);
        }

        @Override
        Resource resourceAt(Position place) {
            return ReceivedLists.resourceAt(place);
        }

        @Override
        String cursorAt(Position place) {
            return paging.cursorAt(place);
        }

        @Override
        Position placeAt(String cursor) {
            return requireNonNull(
                    Paging.after(paging.order(), paging.limit(), cursor).after());
        }
    }
}
