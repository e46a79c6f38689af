package dev.plaudit.internal.mysql.fold;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.Group;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.internal.value.query.RankPosition;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Position;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The resources of each owner and of each parent, indexed by likes, by score and by their latest like. A resource with
 * neither has no row, and so costs nothing. The owner here is the one whose counts by hour and day include the resource's.
 */
public final class RankingRows {

    /**
     * One resource in one group.
     *
     * @param score 0 throughout a plain type, so that a like leaves that index alone
     */
    public record Member(String id, Group group, long likes, long score) {}

    private RankingRows() {}

    /** The rows that a resource should have. */
    public static List<Member> members(FoldedType type, String id, @Nullable String owner, Tally tally) {
        long score = type.plain() ? 0 : Figures.of(tally, type.scoring()).score();
        List<Member> members = new ArrayList<>();
        if (owner != null) {
            members.add(new Member(id, new Group(Group.GroupedBy.OWNER, owner), tally.count(), score));
        }
        String parent = tally.attributes().parent();
        if (parent != null) {
            members.add(new Member(id, new Group(Group.GroupedBy.PARENT, parent), tally.count(), score));
        }
        return members;
    }

    public static Future<List<Member>> read(SqlSession session, String type, Ids ids) {
        Sql sql = Sql.of(
                "SELECT resource_id, kind, group_id, like_count, score FROM #rankings FORCE INDEX (PRIMARY) WHERE type = ?",
                type);
        return session.list(
                ids.restrict(sql, "resource_id").add("ORDER BY resource_id, kind"),
                row -> new Member(
                        RowValues.text(row, 0),
                        new Group(
                                Group.GroupedBy.valueOf(RowValues.text(row, 1).toUpperCase(Locale.ROOT)),
                                RowValues.text(row, 2)),
                        row.getLong(3),
                        row.getLong(4)));
    }

    /** The owner of each of them that has one. */
    public static Map<String, String> owners(List<Member> members) {
        return members.stream()
                .filter(member -> member.group.kind() == Group.GroupedBy.OWNER)
                .collect(Collectors.toMap(Member::id, member -> member.group.id()));
    }

    /** @param likedAt the newest new like of each resource that has one; a time is never moved back */
    public static Future<Void> update(
            SqlSession session, String type, List<Member> members, Map<String, Moment> likedAt) {
        return session.insert(
                "#rankings (type, resource_id, kind, group_id, like_count, score, last_liked_at)",
                members.stream()
                        .map(member -> SqlSession.row(
                                type,
                                member.id,
                                member.group.kind().word(),
                                member.group.id(),
                                member.likes,
                                member.score,
                                member.group.kind() == Group.GroupedBy.OWNER && member.likes > 0
                                        ? likedAt.get(member.id)
                                        : null))
                        .toList(),
                "like_count = VALUES(like_count), score = VALUES(score), last_liked_at = IF(VALUES(like_count) = 0, NULL,"
                        + " COALESCE(GREATEST(last_liked_at, VALUES(last_liked_at)), last_liked_at, VALUES(last_liked_at)))");
    }

    /** Gives those resources these rows, in place of any that they had. */
    public static Future<Void> replace(SqlSession session, String type, List<String> ids, List<Member> members) {
        return session.runBy(
                        ids,
                        some -> Sql.of("DELETE FROM #rankings WHERE type = ? AND resource_id", type)
                                .in(some))
                .compose(deleted -> session.listBy(
                        members.stream()
                                .filter(member -> member.likes > 0)
                                .map(Member::id)
                                .distinct()
                                .toList(),
                        some -> Sql.of(
                                        "SELECT resource_id, (SELECT liked_at FROM #likes l FORCE INDEX (by_time) WHERE l.type = r.type"
                                                + " AND l.resource_id = r.resource_id ORDER BY liked_at DESC LIMIT 1)"
                                                + " FROM #resources r WHERE type = ? AND resource_id",
                                        type)
                                .in(some),
                        row -> row))
                .compose(rows -> update(
                        session,
                        type,
                        members,
                        rows.stream()
                                .filter(row -> row.getValue(1) != null)
                                .collect(Collectors.toMap(
                                        row -> RowValues.text(row, 0), row -> RowValues.time(row, 1)))));
    }

    /** The next resources of a group, highest first. */
    public static Future<List<RankPosition>> ranked(
            SqlSession session, FoldedType type, Group group, RankBy by, @Nullable RankPosition after, int limit) {
        boolean byScore = by == RankBy.SCORE && !type.plain();
        String column = byScore ? "score" : "like_count";
        Sql sql = inGroup(column, byScore ? "by_score" : "by_likes", type.name(), group);
        if (after != null) {
            sql.add(
                    "AND (" + column + " < ? OR " + column + " = ? AND resource_id > ?)",
                    after.value(),
                    after.value(),
                    after.id());
        }
        return session.list(
                sql.add("ORDER BY " + column + " DESC, resource_id LIMIT ?", limit),
                row -> new RankPosition(by, row.getLong(1), RowValues.text(row, 0)));
    }

    /**
     * An owner's resources that have likes, by their latest, with one more than the page holds if there is one.
     *
     * @param types null for all
     */
    public static Future<List<Position>> latelyLiked(
            SqlSession session, String owner, @Nullable List<String> types, Paging paging) {
        List<Position> found = new ArrayList<>();
        return (types == null ? typesOwnedBy(session, owner) : succeededFuture(types))
                .compose(names -> Futures.sequentially(
                        Set.copyOf(names),
                        type -> latelyLiked(session, owner, type, paging).onSuccess(found::addAll)))
                .map(read -> found.stream()
                        .sorted(Comparator.reverseOrder())
                        .limit(paging.limit() + 1L)
                        .toList());
    }

    private static Future<List<Position>> latelyLiked(SqlSession session, String owner, String type, Paging paging) {
        Sql sql = inGroup("last_liked_at", "by_time", type, new Group(Group.GroupedBy.OWNER, owner))
                .add("AND last_liked_at IS NOT NULL");
        Position after = paging.after();
        if (after != null) {
            sql.past(
                    Paging.Order.NEWEST,
                    List.of("last_liked_at", "resource_id", "type"),
                    after.at(),
                    after.id(),
                    after.type());
        }
        return session.list(
                sql.add("ORDER BY last_liked_at DESC, resource_id DESC LIMIT ?", paging.limit() + 1),
                row -> new Position(RowValues.time(row, 1), RowValues.text(row, 0), type));
    }

    private static Sql inGroup(String column, String index, String type, Group group) {
        return Sql.of(
                "SELECT resource_id, " + column + " FROM #rankings FORCE INDEX (" + index
                        + ") WHERE kind = ? AND group_id = ? AND type = ?",
                group.kind().word(),
                group.id(),
                type);
    }

    /** The types in which someone owns any resource. */
    public static Future<List<String>> typesOwnedBy(SqlSession session, String owner) {
        return session.list(
                Sql.of(
                        "SELECT type FROM #folded_types t WHERE (SELECT 1 FROM #rankings r FORCE INDEX (by_likes)"
                                + " WHERE kind = 'owner' AND group_id = ? AND r.type = t.type LIMIT 1) IS NOT NULL",
                        owner),
                row -> RowValues.text(row, 0));
    }
}
