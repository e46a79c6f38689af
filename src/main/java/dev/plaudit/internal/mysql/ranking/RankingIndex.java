package dev.plaudit.internal.mysql.ranking;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.value.query.Group;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.internal.value.query.RankPosition;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one ranking, highest first and ties by id, from the index in {@link RankingRows} or {@link SortRows} that has its order. */
public final class RankingIndex {
    /** So many recent resources may be sorted for one page. */
    private static final int MAX_SORTED = 10_000;

    private final SqlSession session;
    private final String type;
    private final Group group;
    private final RankBy by;

    /** A plain type stores no scores, since they equal the likes. */
    private final RankBy stored;

    public RankingIndex(SqlSession session, FoldedType type, Group group, RankBy by) {
        this.session = session;
        this.type = type.name();
        this.group = group;
        this.by = by;
        this.stored = by == RankBy.SCORE && type.plain() ? RankBy.LIKES : by;
    }

    public Future<List<RankPosition>> next(@Nullable RankPosition after, int limit) {
        String index = isInSortRows() ? "by_value" : "by_" + stored.word();
        return read(Sql.of(select() + table() + " s FORCE INDEX (" + index + ") WHERE TRUE"), after, limit);
    }

    /** The same among the resources posted since that time. It sorts those, unless they are too many, and then it reads as {@link #next} does. */
    public Future<List<RankPosition>> nextPostedSince(Moment time, @Nullable RankPosition after, int limit) {
        Sql count = postedSince(
                        Sql.of("SELECT COUNT(*) FROM (SELECT 1 FROM #sort_values c FORCE INDEX (by_value)"), time)
                .add("LIMIT ?) recent", MAX_SORTED);
        Sql sorted = postedSince(
                Sql.of(select() + "#sort_values c FORCE INDEX (by_value) STRAIGHT_JOIN " + table()
                        + " s FORCE INDEX (PRIMARY) ON s.resource_id = c.resource_id"),
                time);
        return session.number(count)
                .compose(recent -> recent < MAX_SORTED ? read(sorted, after, limit) : next(after, limit));
    }

    private Future<List<RankPosition>> read(Sql sql, @Nullable RankPosition after, int limit) {
        inGroup(sql, "s").addIfSet("AND s.sorted_by = ?", isInSortRows() ? stored.word() : null);
        if (after != null) {
            Object value = isInSortRows() ? (Object) after.value() : (Object) (long) after.value();
            sql.add("AND (%1$s < ? OR %1$s = ? AND s.resource_id > ?)".formatted(column()), value, value, after.id());
        }
        return session.list(
                sql.add("ORDER BY " + column() + " DESC, s.resource_id LIMIT ?", limit),
                row -> new RankPosition(by, row.getDouble(1), RowValues.text(row, 0)));
    }

    private Sql postedSince(Sql sql, Moment time) {
        return inGroup(
                sql.add("WHERE c.sorted_by = ? AND c.sort_value >= ?", SortRows.CREATED, (double) time.micros()), "c");
    }

    private Sql inGroup(Sql sql, String alias) {
        return sql.add(
                "AND %1$s.type = ? AND %1$s.grouped_by = ? AND %1$s.group_id = ?".formatted(alias),
                type,
                group.kind().word(),
                group.id());
    }

    private boolean isInSortRows() {
        return stored.isSort() || group.equals(Group.WHOLE_TYPE);
    }

    private String select() {
        return "SELECT s.resource_id, " + column() + " FROM ";
    }

    private String table() {
        return isInSortRows() ? "#sort_values" : "#rankings";
    }

    private String column() {
        return isInSortRows() ? "s.sort_value" : stored == RankBy.SCORE ? "s.score" : "s.like_count";
    }
}
