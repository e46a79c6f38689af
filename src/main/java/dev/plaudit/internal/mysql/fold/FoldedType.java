package dev.plaudit.internal.mysql.fold;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import io.vertx.core.json.Json;
import io.vertx.sqlclient.Row;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the fold knows of one type. Its row is written only under the fold's lock.
 *
 * @param scoring what the stored scores were worked out with, which a node's settings may differ from
 * @param plain whether every like has had the one listed reaction and a score of 1, and no resource a parent or a base.
 *     Such a type needs no lists by score or reaction, and the log alone says which of its resources can matter.
 * @param recountedTo the last id that a recount from {@code likes} has reached; null if none is under way
 * @param dueAt when a scan or a recount next has work to do
 * @param disputedAt since when a node has wanted another scoring with no node wanting this one
 */
public record FoldedType(
        String name,
        Scoring scoring,
        boolean plain,
        @Nullable String recountedTo,
        Moment dueAt,
        @Nullable Moment disputedAt) {

    private static final String COLUMNS = "type, scoring, plain, recounted_to, due_at, disputed_at";

    /** A type that has had no change before. */
    public static FoldedType fresh(String name, Scoring scoring) {
        return new FoldedType(name, scoring, allowsPlain(scoring), null, Moment.now(), null);
    }

    /**
     * @param names null for all
     * @param types for the rows that the migration made, which have no scoring yet
     */
    public static Future<List<FoldedType>> named(SqlSession session, @Nullable List<String> names, TypeCatalog types) {
        String select = "SELECT " + COLUMNS + " FROM #folded_types";
        return names == null
                ? session.list(Sql.of(select), row -> of(row, types))
                : session.listBy(names, some -> Sql.of(select + " WHERE type").in(some), row -> of(row, types));
    }

    public static Future<Optional<FoldedType>> find(SqlSession session, String name, TypeCatalog types) {
        return named(session, List.of(name), types).map(found -> found.stream().findFirst());
    }

    public static Future<List<String>> names(SqlSession session) {
        return session.list(Sql.of("SELECT type FROM #folded_types"), row -> RowValues.text(row, 0));
    }

    public Future<Void> save(SqlSession session) {
        return session.insert(
                "#folded_types (" + COLUMNS + ")",
                Collections.singletonList(
                        SqlSession.row(name, Json.encode(scoring), plain ? 1 : 0, recountedTo, dueAt, disputedAt)),
                "scoring = VALUES(scoring), plain = VALUES(plain), recounted_to = VALUES(recounted_to),"
                        + " due_at = VALUES(due_at), disputed_at = VALUES(disputed_at)");
    }

    /** Whether no recount is under way. */
    public boolean isCounted() {
        return recountedTo == null;
    }

    /** Whether the stored scores are those that a node with these settings would work out. */
    public boolean isScoredAs(TypeCatalog types) {
        return isCounted() && scoring.equals(Scoring.of(types.of(name)));
    }

    public FoldedType withRecountedTo(@Nullable String id) {
        return new FoldedType(name, scoring, plain, id, dueAt, disputedAt);
    }

    public FoldedType withDueAt(Moment time) {
        return new FoldedType(name, scoring, plain, recountedTo, time, disputedAt);
    }

    public FoldedType withDisputedAt(@Nullable Moment time) {
        return new FoldedType(name, scoring, plain, recountedTo, dueAt, time);
    }

    /** Rankings hold no scores while a type is plain, so a recount fills them in. */
    public FoldedType notPlain() {
        return plain ? new FoldedType(name, scoring, false, "", dueAt, disputedAt) : this;
    }

    public FoldedType rescored(Scoring other) {
        return new FoldedType(name, other, plain && allowsPlain(other), "", Moment.now(), null);
    }

    private static boolean allowsPlain(Scoring scoring) {
        return scoring.reactions().size() == 1 && scoring.weights().isEmpty();
    }

    private static FoldedType of(Row row, TypeCatalog types) {
        String name = RowValues.text(row, 0);
        Scoring scoring = row.getValue(1) == null
                ? Scoring.of(types.of(name))
                : Json.decodeValue(row.getBuffer(1), Scoring.class);
        return new FoldedType(
                name,
                scoring,
                row.getInteger(2) == 1 && allowsPlain(scoring),
                RowValues.optionalText(row, 3),
                RowValues.time(row, 4),
                row.getValue(5) == null ? null : RowValues.time(row, 5));
    }
}
