package dev.plaudit.internal.mysql.likes;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.ReactionColumns;
import dev.plaudit.internal.mysql.connection.Maps;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The primary key of the tables that have a row for a resource and a user. */
public record LikeKey(Resource resource, String user) {
    private static final String MATCH = "(type = ? AND resource_id = ? AND user_id = ?)";

    /** @param select up to and with the table's name */
    static <T> Future<Map<LikeKey, T>> find(
            SqlSession session, String select, List<LikeKey> keys, Function<Row, T> value) {
        return session.listBy(keys, some -> anyOf(select, some), row -> Map.entry(read(row), value.apply(row)))
                .map(Maps::of);
    }

    /** Left to itself, the server scans a small table, and waits there for other partitions' rows. */
    static Future<Void> delete(SqlSession session, String table, List<LikeKey> keys) {
        return session.runBy(keys, some -> anyOf("DELETE t FROM " + table + " t", some));
    }

    /** Users who have chosen the reaction. No index has those, so it may read all of the resource's rows. */
    static Future<List<String>> holders(
            SqlSession session, String table, Resource resource, String reaction, int most) {
        String alone = requireNonNull(ReactionColumns.encode(Map.of(reaction, 1)));
        // The first of a like's reactions is in both columns. No name holds a quote that is not escaped.
        String afterAnother = "," + alone.substring(1, alone.lastIndexOf(':') + 1);
        return session.list(
                Sql.of(
                        "SELECT user_id FROM " + table
                                + " FORCE INDEX (PRIMARY) WHERE type = ? AND resource_id = ? AND (reaction = ? OR LOCATE(?, chosen) > 0) LIMIT ?",
                        resource.type(),
                        resource.id(),
                        reaction,
                        afterAnother,
                        most),
                row -> RowValues.text(row, 0));
    }

    /** From the first three columns. */
    static LikeKey read(Row row) {
        return new LikeKey(RowValues.resource(row, 0), RowValues.text(row, 2));
    }

    private static Sql anyOf(String statement, List<LikeKey> keys) {
        return Sql.of(statement + " FORCE INDEX (PRIMARY) WHERE")
                .repeat(MATCH, " OR", keys, key -> List.of(key.resource.type(), key.resource.id(), key.user));
    }
}
