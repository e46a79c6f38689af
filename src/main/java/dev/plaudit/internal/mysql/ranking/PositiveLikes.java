package dev.plaudit.internal.mysql.ranking;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountRows;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.mysql.likes.LikeRows;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Position;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A search for a resource's newest likes whose score is above 0. No index has them apart from the downvotes, since every like
 * would pay for it. So the search skips the hours and days whose counts show none, and looks at a limited number of likes.
 */
public final class PositiveLikes {
    private static final int MIN_PAGE = 16;
    private static final int MAX_PAGE = 1024;

    private final SqlSession session;
    private final Resource resource;
    private final Scoring scoring;
    private final List<String> reactions;
    private final List<Liker> found = new ArrayList<>();
    private int mayLookAt;
    private @Nullable Moment gaveUpAt;

    /** @param reactions of which a like must also hold one */
    public PositiveLikes(
            SqlSession session, Resource resource, Scoring scoring, List<String> reactions, int mayLookAt) {
        this.session = session;
        this.resource = resource;
        this.scoring = scoring;
        this.reactions = reactions;
        this.mayLookAt = mayLookAt;
    }

    /** For resources with no other likes, which need no search: the time of the newest of each. */
    public static Future<Map<String, Moment>> newestTimes(SqlSession session, String type, List<String> ids) {
        return session.listBy(
                        ids,
                        some -> Sql.of(
                                        "SELECT resource_id, (SELECT liked_at FROM #likes l FORCE INDEX (by_time) WHERE l.type = r.type"
                                                + " AND l.resource_id = r.resource_id ORDER BY liked_at DESC LIMIT 1) FROM #resources r WHERE type = ? AND resource_id",
                                        type)
                                .in(some),
                        row -> row)
                .map(rows -> rows.stream()
                        .filter(row -> row.getValue(1) != null)
                        .collect(Collectors.toMap(row -> RowValues.text(row, 0), row -> RowValues.time(row, 1))));
    }

    /** Up to so many that are later than one time and no later than another, newest first. A null leaves that end open. */
    public Future<List<Liker>> newest(int wanted, @Nullable Moment after, @Nullable Moment upTo) {
        return reactions.isEmpty()
                ? succeededFuture(List.of())
                : search(
                                wanted,
                                after == null ? -1 : after.micros(),
                                new Paging(
                                        Paging.Order.NEWEST,
                                        wanted,
                                        upTo == null ? null : before(new Moment(upTo.micros() + 1)),
                                        0))
                        .map(ended -> found.subList(0, Math.min(wanted, found.size())));
    }

    /** How far back the search had come, if it ended only because it could look at no more. */
    public @Nullable Moment gaveUpAt() {
        return gaveUpAt;
    }

    private Future<Void> search(int wanted, long afterMicros, Paging paging) {
        return LikeRows.likers(session, resource, paging).compose(likes -> {
            List<Liker> later = likes.stream()
                    .filter(like -> like.likedAt().micros() > afterMicros)
                    .toList();
            later.stream().filter(this::matches).forEach(found::add);
            mayLookAt -= likes.size();
            if (found.size() >= wanted || later.size() <= paging.limit()) {
                return succeededFuture();
            }
            Position last = later.get(later.size() - 1).position();
            return skipFrom(last).compose(next -> {
                if (next.isEmpty() || mayLookAt <= 0) {
                    gaveUpAt = next.map(Position::at).orElse(null);
                    return succeededFuture();
                }
                int size = next.get().equals(last) ? Math.min(MAX_PAGE, 4 * paging.limit()) : MIN_PAGE;
                return search(wanted, afterMicros, new Paging(Paging.Order.NEWEST, size, next.get(), 0));
            });
        });
    }

    /** Where to go on; nowhere if no earlier period has any of the reactions. */
    private Future<Optional<Position>> skipFrom(Position last) {
        return CountRows.endOfLastPeriod(session, resource, reactions, last.at())
                .map(period -> period.map(end -> end.micros() > last.at().micros() ? last : before(end)));
    }

    private boolean matches(Liker like) {
        Map<String, Integer> choice = Choices.of(like.reaction(), like.chosen());
        return scoring.scoresAboveZero(choice) && reactions.stream().anyMatch(choice::containsKey);
    }

    private static Position before(Moment time) {
        return new Position(time, "", "");
    }
}
