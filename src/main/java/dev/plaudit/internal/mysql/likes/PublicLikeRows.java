package dev.plaudit.internal.mysql.likes;

import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Position;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The likes that end users may see, in order of time, for the few resources that have a {@link PublicIndex}: those with
 * so many private reactions that a page cannot skip them. Only the holder of a partition's lock writes its rows, so they
 * agree with the likes at every moment.
 */
public final class PublicLikeRows {
    private static final int SCANNED_PER_STEP = 20_000;
    private static final int FOUND_PER_STEP = 2000;

    /** The public likes of a range of users. */
    private record UserRange(IdRange users, List<Liker> likes) {}

    private PublicLikeRows() {}

    /** As {@link LikeRows#likers}, for a resource whose index is whole. */
    public static Future<List<Liker>> likers(SqlSession session, Resource resource, Paging paging) {
        return LikeRows.likers(
                session,
                "#public_likes t FORCE INDEX (by_time) STRAIGHT_JOIN #likes l FORCE INDEX (PRIMARY)"
                        + " ON l.type = t.type AND l.resource_id = t.resource_id AND l.user_id = t.user_id",
                "t",
                resource,
                paging);
    }

    /** Part of a flush. */
    public static Future<Void> save(SqlSession session, List<ResourceEdit> edits) {
        Map<Resource, List<ResourceEdit>> byResource =
                edits.stream().collect(Collectors.groupingBy(ResourceEdit::resource));
        return PublicIndex.among(session, byResource.keySet()).compose(indexes -> {
            List<LikeKey> gone = new ArrayList<>();
            List<@Nullable Object[]> standing = new ArrayList<>();
            for (PublicIndex index : indexes) {
                LikeRows.lastChanges(requireNonNull(byResource.get(index.resource())))
                        .forEach((key, change) -> {
                            if (index.leftOut().leavesAny(Choices.after(change))) {
                                standing.add(row(key.resource(), key.user(), change.likedAt()));
                            } else {
                                gone.add(key);
                            }
                        });
            }
            return LikeKey.delete(session, "#public_likes", gone).compose(deleted -> insert(session, standing));
        });
    }

    /**
     * One short step of building an index, which replaces what an earlier one held. The session must hold the lock of the
     * resource's partition. Answers whether there is more to do.
     */
    public static Future<Boolean> fill(SqlSession session, PublicIndex index) {
        String after = index.filledTo();
        if (after == null) {
            return succeededFuture(false);
        }
        Resource resource = index.resource();
        return nextRange(session, index, after)
                .compose(range -> session.run(
                                range.users.restrict(rowsOf("DELETE FROM #public_likes", resource), "user_id"))
                        .compose(deleted -> insert(
                                session,
                                range.likes.stream()
                                        .map(like -> row(resource, like.user(), like.likedAt()))
                                        .toList()))
                        .compose(inserted ->
                                new PublicIndex(resource, index.leftOut(), range.users.upTo()).save(session))
                        .map(range.users.upTo() != null));
    }

    /** For an index that is whole: whether the rows are just those that {@link #fill} would write. */
    public static Future<Boolean> agreeWithLikes(SqlSession session, PublicIndex index) {
        return agreeAfter(session, index, "");
    }

    private static Future<Boolean> agreeAfter(SqlSession session, PublicIndex index, String after) {
        return nextRange(session, index, after).compose(range -> {
            Sql stored = range.users.restrict(
                    rowsOf("SELECT liked_at, user_id FROM #public_likes", index.resource()), "user_id");
            return session.list(
                            stored.add("ORDER BY user_id"),
                            row -> new Position(RowValues.time(row, 0), RowValues.text(row, 1), ""))
                    .compose(found -> {
                        boolean agree = found.equals(
                                range.likes.stream().map(Liker::position).toList());
                        String upTo = range.users.upTo();
                        return agree && upTo != null ? agreeAfter(session, index, upTo) : succeededFuture(agree);
                    });
        });
    }

    /** MySQL passes over the plain private likes itself, since they are the many. */
    private static Future<UserRange> nextRange(SqlSession session, PublicIndex index, String after) {
        String likes = " FROM #likes FORCE INDEX (PRIMARY)";
        return IdRange.next(
                        session, rowsOf("SELECT user_id" + likes, index.resource()), "user_id", after, SCANNED_PER_STEP)
                .compose(scanned -> {
                    Sql sql = scanned.restrict(
                                    rowsOf("SELECT user_id, reaction, liked_at, chosen" + likes, index.resource()),
                                    "user_id")
                            .add("AND (chosen IS NOT NULL OR reaction NOT")
                            .in(List.copyOf(index.leftOut().stored()))
                            .add(") ORDER BY user_id LIMIT ?", FOUND_PER_STEP);
                    return session.list(sql, row -> LikeRow.liker(row, 0))
                            .map(found -> new UserRange(
                                    found.size() < FOUND_PER_STEP
                                            ? scanned
                                            : new IdRange(
                                                    after,
                                                    found.get(found.size() - 1).user()),
                                    found.stream()
                                            .filter(index.leftOut()::isPublic)
                                            .toList()));
                });
    }

    private static Sql rowsOf(String statement, Resource resource) {
        return Sql.of(statement + " WHERE type = ? AND resource_id = ?", resource.type(), resource.id());
    }

    private static @Nullable Object[] row(Resource resource, String user, @Nullable Moment likedAt) {
        return SqlSession.row(resource.type(), resource.id(), user, likedAt);
    }

    private static Future<Void> insert(SqlSession session, List<@Nullable Object[]> rows) {
        return session.insert(
                "#public_likes (type, resource_id, user_id, liked_at)", rows, "liked_at = VALUES(liked_at)");
    }
}
