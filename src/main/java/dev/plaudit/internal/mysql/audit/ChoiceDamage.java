package dev.plaudit.internal.mysql.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.mysql.Ids;
import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Like rows whose {@code chosen} cannot be counted. Their repair makes them plain likes of their {@code reaction}.
 *
 * @param hex the column's bytes, which need not be text
 */
record ChoiceDamage(Resource resource, String reaction, String hex) {

    static Future<List<ChoiceDamage>> find(SqlSession session, String type, Ids ids) {
        Sql sql = Sql.of(
                "SELECT DISTINCT type, resource_id, reaction, chosen FROM #likes FORCE INDEX (PRIMARY) WHERE chosen IS NOT NULL AND type = ?",
                type);
        return session.list(ids.restrict(sql, "resource_id"), row -> row)
                .map(rows -> rows.stream()
                        .filter(row -> !isSound(row))
                        .map(row -> new ChoiceDamage(
                                RowValues.resource(row, 0),
                                RowValues.text(row, 2),
                                HexFormat.of().formatHex(row.getBuffer(3).getBytes())))
                        .toList());
    }

    /** @param recount mends what was counted from these rows */
    Finding finding(Function<SqlSession, Future<Void>> recount) {
        Sql clear = Sql.of(
                "UPDATE #likes SET chosen = NULL WHERE type = ? AND resource_id = ? AND reaction = ? AND chosen = UNHEX(?)",
                resource.type(),
                resource.id(),
                reaction,
                hex);
        return new Finding(
                "chosen",
                resource.name(),
                "NULL, or a JSON object of amounts that starts with " + reaction,
                new String(HexFormat.of().parseHex(hex), UTF_8),
                session -> session.run(clear).compose(cleared -> recount.apply(session)),
                resource);
    }

    private static boolean isSound(Row row) {
        try {
            Map<String, Integer> chosen = ReactionColumns.choice(row, 3);
            return chosen != null
                    && chosen.values().stream().allMatch(amount -> amount != null && amount > 0)
                    && Choices.unlessPlain(chosen) != null
                    && RowValues.text(row, 2).equals(Choices.earliest(chosen));
        } catch (IllegalStateException notJson) {
            return false;
        }
    }
}
