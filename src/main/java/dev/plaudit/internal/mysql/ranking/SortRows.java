package dev.plaudit.internal.mysql.ranking;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.fold.FoldedType;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.query.Group;
import dev.plaudit.internal.value.query.OnDemand;
import dev.plaudit.internal.value.query.RankBy;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The orders that only some types have: their listed sorts, the whole type by likes and by score, and the time of posting. A
 * resource has a row for each order in each of its groups, so an order that is not in use costs nothing.
 */
public final class SortRows {
    /** The order of {@code createdAt}, in microseconds. It finds the recent resources of a large group. */
    static final String CREATED = "created";

    /** @param order the word of a {@link RankBy}, or {@link #CREATED} */
    public record SortRow(String id, Group group, String order, double value) {}

    private SortRows() {}

    /** The rows that a resource should have. */
    public static List<SortRow> expected(FoldedType type, String id, Tally tally) {
        List<SortRow> rows = new ArrayList<>();
        if (!isRanked(tally)) {
            return rows;
        }
        Scoring scoring = type.scoring();
        if (type.asked().contains(OnDemand.TYPE_RANKING)) {
            for (RankBy by : type.plain() ? List.of(RankBy.LIKES) : List.of(RankBy.LIKES, RankBy.SCORE)) {
                rows.add(new SortRow(id, Group.WHOLE_TYPE, by.word(), SortFormulas.value(by, tally, scoring)));
            }
        }
        List<Group> groups = Stream.concat(Stream.of(Group.WHOLE_TYPE), RankingRows.groups(tally).stream())
                .toList();
        for (RankBy by : scoring.sorts()) {
            double value = SortFormulas.value(by, tally, scoring);
            groups.forEach(group -> rows.add(new SortRow(id, group, by.word(), value)));
        }
        Moment createdAt = tally.attributes().createdAt();
        if (createdAt != null) {
            groups.forEach(group -> rows.add(new SortRow(id, group, CREATED, (double) createdAt.micros())));
        }
        return rows;
    }

    public static Future<List<SortRow>> read(SqlSession session, String type, Ids ids) {
        Sql sql = Sql.of(
                "SELECT resource_id, grouped_by, group_id, sorted_by, sort_value FROM #sort_values FORCE INDEX (PRIMARY) WHERE type = ?",
                type);
        return session.list(
                ids.restrict(sql, "resource_id"),
                row -> new SortRow(
                        RowValues.text(row, 0), RankingRows.group(row, 1), RowValues.text(row, 3), row.getDouble(4)));
    }

    public static List<RowChange<SortRow>> compare(List<SortRow> stored, List<SortRow> expected) {
        return RowChange.between(stored, expected, SortRows::key);
    }

    public static Future<Void> save(SqlSession session, String type, List<RowChange<SortRow>> changes) {
        return session.runBy(
                        RowChange.toDelete(changes),
                        some -> Sql.of("DELETE s FROM #sort_values s FORCE INDEX (PRIMARY) WHERE type = ? AND (", type)
                                .repeat(
                                        "(resource_id = ? AND grouped_by = ? AND sorted_by = ?)",
                                        " OR",
                                        some,
                                        SortRows::key)
                                .add(")"))
                .compose(deleted -> session.insert(
                        "#sort_values (type, resource_id, grouped_by, sorted_by, group_id, sort_value)",
                        RowChange.toWrite(changes).stream()
                                .map(row -> SqlSession.row(
                                        type, row.id, row.group.kind().word(), row.order, row.group.id(), row.value))
                                .toList(),
                        "group_id = VALUES(group_id), sort_value = VALUES(sort_value)"));
    }

    /** A resource keeps its row in {@code resources} when it is removed or merged, with nothing left in it but perhaps a lock. */
    private static boolean isRanked(Tally tally) {
        Attributes attributes = tally.attributes().withLocked(false);
        return attributes.trashed() == null
                && (tally.count() > 0 || tally.owner() != null || !attributes.equals(Attributes.NONE));
    }

    private static List<String> key(SortRow row) {
        return List.of(row.id, row.group.kind().word(), row.order);
    }
}
