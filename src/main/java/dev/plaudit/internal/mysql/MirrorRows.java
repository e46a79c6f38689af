package dev.plaudit.internal.mysql;

import static io.vertx.core.Future.succeededFuture;
import static java.util.stream.Collectors.joining;

import dev.plaudit.config.Types;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mirrored columns in an application's own table. A row's values are in the order of {@link #columns}. */
public final class MirrorRows {
    /** No resource has a longer id. */
    private static final int MAX_ID_BYTES = 512;

    /** What the server's COERCIBILITY() gives for a column of text or bytes. Other columns have more. */
    private static final int TEXT_COERCIBILITY = 2;

    private static final Pattern INTEGER_IN_HEX = Pattern.compile("(2D)?(3\\d)+");

    /** @param next where the walk goes on; null at its end */
    public record IdPage(List<String> ids, @Nullable String next) {}

    private final SqlSession session;
    private final Types.Mirror mirror;
    private final String table;
    private final String id;
    /** The id as a resource's is stored. The column's own comparison takes 12abc for 12, and Bob for bob. */
    private final String idBytes;
    /** Makes a value comparable with the id column. An id that the column cannot spell then matches no row. */
    private final String asId;

    private final boolean idIsText;

    private MirrorRows(SqlSession session, Types.Mirror mirror, String charset, String collation, boolean idIsText) {
        this.idIsText = idIsText;
        this.session = session;
        this.mirror = mirror;
        this.table = quoted(mirror.table());
        this.id = quoted(mirror.idColumn());
        this.idBytes = "CAST(CONVERT(" + id + " USING utf8mb4) AS BINARY)";
        this.asId = "CONVERT(%s USING " + quoted(charset) + ") COLLATE " + quoted(collation);
    }

    /** Fails if the table or a column is missing. */
    public static Future<MirrorRows> open(SqlSession session, Types.Mirror mirror) {
        String values = columns(mirror).stream()
                .map(column -> "MAX(" + quoted(column) + ")")
                .collect(joining(", "));
        Sql sql = Sql.of(
                "SELECT CHARSET(MAX(%1$s)), COLLATION(MAX(%1$s)), COERCIBILITY(MAX(%1$s)), %2$s FROM %3$s WHERE FALSE"
                        .formatted(quoted(mirror.idColumn()), values, quoted(mirror.table())));
        return session.list(
                        sql,
                        row -> new MirrorRows(
                                session,
                                mirror,
                                row.getString(0),
                                row.getString(1),
                                row.getInteger(2) <= TEXT_COERCIBILITY))
                .map(rows -> rows.get(0));
    }

    /** Fails if the user may not write the columns. It writes nothing. */
    public Future<Void> checkWritable() {
        String assignments =
                columns(mirror).stream().map(column -> quoted(column) + " = 0").collect(joining(", "));
        return session.prepareOnly("UPDATE " + table + " SET " + assignments + " WHERE FALSE");
    }

    /** The count's, and the score's if there is one. */
    public static List<String> columns(Types.Mirror mirror) {
        return Stream.of(mirror.countColumn(), mirror.scoreColumn())
                .filter(Objects::nonNull)
                .toList();
    }

    /** A stretch of the ids that are mirrored. A walk starts at the empty string. */
    public Future<IdPage> walk(String type, String after, int most) {
        Sql sql = mirror.zeroUnseen() ? tableIds(after) : resourceIds(type, after);
        return session.list(
                        sql.add("LIMIT ?", most),
                        row -> Map.entry(Optional.ofNullable(RowValues.optionalText(row, 0)), RowValues.text(row, 1)))
                .map(rows -> new IdPage(
                        rows.stream()
                                .flatMap(row -> row.getKey().stream())
                                .distinct()
                                .toList(),
                        rows.size() < most ? null : rows.get(most - 1).getValue()));
    }

    /** Leaves out the ids that have no row. */
    public Future<List<Map.Entry<String, List<String>>>> read(List<String> ids) {
        List<String> columns = columns(mirror);
        String values = columns.stream()
                .map(column -> "CAST(" + quoted(column) + " AS SIGNED)")
                .collect(joining(", "));
        return session.listBy(
                ids,
                some -> where(Sql.of("SELECT " + idBytes + ", " + values + " FROM " + table), some),
                row -> Map.entry(
                        RowValues.text(row, 0),
                        IntStream.rangeClosed(1, columns.size())
                                .mapToObj(n -> String.valueOf(row.getLong(n)))
                                .toList()));
    }

    public Future<Void> write(Map<String, List<String>> values) {
        return values.isEmpty()
                ? succeededFuture()
                : timeColumns()
                        .compose(kept -> session.runBy(List.copyOf(values.entrySet()), some -> update(some, kept)));
    }

    private static Sql resourceIds(String type, String after) {
        return Sql.of(
                "SELECT resource_id, resource_id FROM #resources WHERE type = ? AND resource_id > ? ORDER BY resource_id",
                type,
                after);
    }

    /** Its place is the column's own bytes in hex, since an id there need not be text. */
    private Sql tableIds(String after) {
        // MySQL compares a number with text as two doubles, which cannot tell long ids apart.
        String bound = !idIsText && INTEGER_IN_HEX.matcher(after).matches() ? "CAST(%s AS DECIMAL(65))" : asId;
        return Sql.of("SELECT %s, CAST(HEX(CAST(%s AS BINARY)) AS BINARY) FROM %s WHERE LENGTH(%2$s) BETWEEN 1 AND %d"
                        .formatted(idBytes, id, table, MAX_ID_BYTES))
                .addIfSet("AND " + id + " > " + bound.formatted("UNHEX(?)"), after.isEmpty() ? null : after)
                .add("ORDER BY " + id);
    }

    /** Those with ON UPDATE CURRENT_TIMESTAMP, which keep their value only if the statement sets them. {@link Sql} cannot spell a name with #. */
    private Future<List<String>> timeColumns() {
        return session.list(
                Sql.of("SHOW FULL COLUMNS FROM " + table + " WHERE Extra LIKE '%on update%'"
                        + " AND `Privileges` LIKE '%select%update%' AND LOCATE(CHAR(35), Field) = 0"),
                row -> "`" + row.getValue(0).toString().replace("`", "``") + "`");
    }

    private Sql update(List<Map.Entry<String, List<String>>> rows, List<String> kept) {
        Sql sql = Sql.of("UPDATE IGNORE " + table + " SET");
        kept.forEach(column -> sql.add(column + " = " + column + ","));
        List<String> columns = columns(mirror);
        IntStream.range(0, columns.size())
                .forEach(n -> sql.add((n == 0 ? "" : ", ") + quoted(columns.get(n)) + " = CASE " + idBytes)
                        .repeat(
                                "WHEN ? THEN ?",
                                "",
                                rows,
                                row -> List.of(row.getKey(), row.getValue().get(n)))
                        .add("END"));
        return where(sql, rows.stream().map(Map.Entry::getKey).toList());
    }

    /** The column's own comparison finds the rows by index, and the bytes decide. */
    private Sql where(Sql sql, List<String> ids) {
        return sql.add("WHERE " + id + " IN (")
                .repeat(asId.formatted("CONVERT(? USING utf8mb4)"), ",", ids, List::of)
                .add(") AND " + idBytes)
                .in(ids);
    }

    /** The settings allow no backtick in a name. */
    private static String quoted(String name) {
        return "`" + name.replace(".", "`.`") + "`";
    }
}
