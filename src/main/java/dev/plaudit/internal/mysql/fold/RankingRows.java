package dev.plaudit.internal.mysql.fold;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Group;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Tally;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
            members.add(new Member(id, new Group(Group.Kind.OWNER, owner), tally.count(), score));
        }
        String parent = tally.attributes().parent();
        if (parent != null) {
            members.add(new Member(id, new Group(Group.Kind.PARENT, parent), tally.count(), score));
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
                                Group.Kind.valueOf(RowValues.text(row, 1).toUpperCase(Locale.ROOT)),
                                RowValues.text(row, 2)),
                        row.getLong(3),
                        row.getLong(4)));
    }

    /** The owner of each of them that has one. */
    public static Map<String, String> owners(List<Member> members) {
        return members.stream()
                .filter(member -> member.group.kind() == Group.Kind.OWNER)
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
                                member.group.kind() == Group.Kind.OWNER && member.likes > 0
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
