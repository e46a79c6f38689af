package dev.plaudit.internal.mysql.ranking;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.fold.Figures;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.Group;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Position;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The resources of each owner and of each parent, indexed by likes, by score and by their newest like. A resource that has
 * neither, or is trashed, has no row. The owner here is the one whose counts by hour and day include the resource's.
 */
public final class RankingRows {
    /**
     * One resource in one group.
     *
     * @param score 0 throughout a plain type, so that a like leaves that index alone
     * @param likedAt for an owner, the time of its newest like with a score above 0
     * @param byReaction for an owner, false if their counts have only this resource's likes, as in format 2
     */
    public record RankingRow(
            String id,
            Group group,
            long likes,
            long score,
            @Nullable Moment likedAt,
            boolean byReaction) {
        /** Adds some of the resource's counts to its owner's gains. */
        public void credit(CountKey key, Counts counts, Map<CountKey, Counts> gains) {
            gains.merge(
                    new CountKey(true, key.type(), group.id(), key.start(), byReaction ? key.reaction() : ""),
                    byReaction ? counts : new Counts(counts.likes(), 0, 0),
                    Counts::plus);
        }

        public boolean creditsAs(@Nullable RankingRow other) {
            return other != null && group.equals(other.group) && byReaction == other.byReaction;
        }
    }

    private RankingRows() {}

    /** Those that a resource is ranked in, besides its whole type. */
    public static List<Group> groups(Tally tally) {
        List<Group> groups = new ArrayList<>(2);
        if (tally.attributes().trashed() == null) {
            Optional.ofNullable(tally.owner()).ifPresent(owner -> groups.add(new Group(Group.GroupedBy.OWNER, owner)));
            Optional.ofNullable(tally.attributes().parent())
                    .ifPresent(parent -> groups.add(new Group(Group.GroupedBy.PARENT, parent)));
        }
        return groups;
    }

    /** The rows that a resource should have. */
    public static List<RankingRow> members(FoldedType type, String id, Tally tally, @Nullable Moment likedAt) {
        long score = type.plain() ? 0 : Figures.of(tally, type.scoring()).score();
        return groups(tally).stream()
                .map(group -> {
                    boolean isOwner = group.kind() == Group.GroupedBy.OWNER;
                    return new RankingRow(id, group, tally.count(), score, isOwner ? likedAt : null, isOwner);
                })
                .toList();
    }

    public static Future<List<RankingRow>> read(SqlSession session, String type, Ids ids) {
        Sql sql = Sql.of(
                "SELECT resource_id, grouped_by, group_id, like_count, score, last_liked_at, by_reaction FROM #rankings FORCE INDEX (PRIMARY) WHERE type = ?",
                type);
        return session.list(
                ids.restrict(sql, "resource_id"),
                row -> new RankingRow(
                        RowValues.text(row, 0),
                        group(row, 1),
                        row.getLong(3),
                        row.getLong(4),
                        RowValues.optionalTime(row, 5),
                        row.getBoolean(6)));
    }

    /** Those that are in an owner's group, by the resource's id. */
    public static Map<String, RankingRow> owned(List<RankingRow> members) {
        return members.stream()
                .filter(member -> member.group.kind() == Group.GroupedBy.OWNER)
                .collect(Collectors.toMap(RankingRow::id, member -> member));
    }

    public static List<RowChange<RankingRow>> compare(List<RankingRow> stored, List<RankingRow> expected) {
        return RowChange.between(stored, expected, RankingRows::key);
    }

    public static Future<Void> save(SqlSession session, String type, List<RowChange<RankingRow>> changes) {
        return session.runBy(
                        RowChange.toDelete(changes),
                        some -> Sql.of("DELETE r FROM #rankings r FORCE INDEX (PRIMARY) WHERE type = ? AND (", type)
                                .repeat("(resource_id = ? AND grouped_by = ?)", " OR", some, RankingRows::key)
                                .add(")"))
                .compose(deleted -> session.insert(
                        "#rankings (type, resource_id, grouped_by, group_id, like_count, score, last_liked_at, by_reaction)",
                        RowChange.toWrite(changes).stream()
                                .map(member -> SqlSession.row(
                                        type,
                                        member.id,
                                        member.group.kind().word(),
                                        member.group.id(),
                                        member.likes,
                                        member.score,
                                        member.likedAt,
                                        member.byReaction))
                                .toList(),
                        "group_id = VALUES(group_id), like_count = VALUES(like_count), score = VALUES(score),"
                                + " last_liked_at = VALUES(last_liked_at), by_reaction = VALUES(by_reaction)"));
    }

    /**
     * So many of an owner's resources that have a like with a score above 0, the most lately liked first.
     *
     * @param types null for all
     */
    public static Future<List<Position>> latelyLiked(
            SqlSession session, String owner, @Nullable List<String> types, @Nullable Position after, int limit) {
        List<Position> found = new ArrayList<>();
        return (types == null ? typesOwnedBy(session, owner) : succeededFuture(types))
                .compose(names -> Futures.sequentially(
                        Set.copyOf(names),
                        type -> latelyLikedOfType(session, owner, type, after, limit)
                                .onSuccess(found::addAll)))
                .map(read -> found.stream()
                        .sorted(Comparator.reverseOrder())
                        .limit(limit)
                        .toList());
    }

    private static Future<List<Position>> latelyLikedOfType(
            SqlSession session, String owner, String type, @Nullable Position after, int limit) {
        Sql sql = Sql.of(
                "SELECT last_liked_at, resource_id FROM #rankings FORCE INDEX (by_time)"
                        + " WHERE grouped_by = 'owner' AND group_id = ? AND type = ? AND last_liked_at IS NOT NULL",
                owner,
                type);
        if (after != null) {
            sql.past(
                    Paging.Order.NEWEST,
                    List.of("last_liked_at", "resource_id", "type"),
                    after.at(),
                    after.id(),
                    after.type());
        }
        return session.list(
                sql.add("ORDER BY last_liked_at DESC, resource_id DESC LIMIT ?", limit),
                row -> new Position(RowValues.time(row, 0), RowValues.text(row, 1), type));
    }

    /** The types in which someone owns any resource. */
    public static Future<List<String>> typesOwnedBy(SqlSession session, String owner) {
        return session.list(
                Sql.of(
                        "SELECT type FROM #folded_types t WHERE (SELECT 1 FROM #rankings r FORCE INDEX (by_likes)"
                                + " WHERE grouped_by = 'owner' AND group_id = ? AND r.type = t.type LIMIT 1) IS NOT NULL",
                        owner),
                row -> RowValues.text(row, 0));
    }

    /** From {@code grouped_by}, and {@code group_id} in the next column. */
    static Group group(Row row, int column) {
        return new Group(
                Group.GroupedBy.valueOf(RowValues.text(row, column).toUpperCase(Locale.ROOT)),
                RowValues.text(row, column + 1));
    }

    private static List<String> key(RankingRow member) {
        return List.of(member.id, member.group.kind().word());
    }
}
