package dev.plaudit.internal.mysql.bulk;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.blocks.BlockRows;
import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.likes.LikeRow;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.query.Cursor;
import dev.plaudit.internal.value.query.ExportRange;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Answers.Line;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Everything stored, in parts, each in the order of its key. A cursor names a part and the last key read. Locks, the trash and blocks come last, so that an import has put the likes in before they refuse any.
 */
public final class ExportRows {
    private static final String OF_RESOURCES =
            "SELECT type, resource_id, owner_id, parent_id, base, locked, scope, trashed, created_at FROM #resources WHERE ";
    private static final String LIKE_COLUMNS = "SELECT type, resource_id, user_id, reaction, liked_at, chosen FROM ";

    /** Each statement starts with the columns of its key. */
    private enum ExportPart {
        OWNERS(OF_RESOURCES + "owner_id IS NOT NULL", "owner_id", "type", "resource_id"),
        ATTRIBUTES(
                OF_RESOURCES
                        + "(parent_id IS NOT NULL OR base IS NOT NULL OR scope IS NOT NULL OR created_at IS NOT NULL)",
                "NULL",
                "type",
                "resource_id"),
        LIKES(LIKE_COLUMNS + "#likes WHERE TRUE", "user_id", "type", "resource_id", "user_id"),
        PROFILES("SELECT user_id, profile FROM #profiles WHERE TRUE", "user_id", "user_id"),
        HIDDEN(LIKE_COLUMNS + "#hidden_likes WHERE TRUE", "user_id", "type", "resource_id", "user_id"),
        LOCKS(OF_RESOURCES + "(locked OR trashed)", "NULL", "type", "resource_id"),
        BLOCKS(BlockRows.SELECT_BLOCKED, "user_hash", "user_hash");

        private final String select;
        private final String userColumn;

        @SuppressWarnings("ImmutableEnumChecker") // List.of
        private final List<String> key;

        ExportPart(String select, String userColumn, String... key) {
            this.select = select;
            this.userColumn = userColumn;
            this.key = List.of(key);
        }
    }

    private static final List<ExportPart> PARTS = List.of(ExportPart.values());

    private record ExportPlace(ExportPart part, List<String> key) {
        static ExportPlace startOf(ExportPart part) {
            return new ExportPlace(part, List.of("", "", ""));
        }

        String cursor() {
            return Cursor.of(part, key.get(0), key.get(1), key.get(2));
        }
    }

    private record PlacedLine(Line line, ExportPlace place) {}

    private final SqlSession session;
    private final ExportRange export;
    private final TypeCatalog types;
    private final List<PlacedLine> found = new ArrayList<>();

    private ExportRows(SqlSession session, ExportRange export, TypeCatalog types) {
        this.session = session;
        this.export = export;
        this.types = types;
    }

    public static Future<Page<Line>> page(SqlSession session, ExportRange export, TypeCatalog types, boolean fresh) {
        ExportPlace from = export.cursor() == null
                ? ExportPlace.startOf(ExportPart.OWNERS)
                : Cursor.read(
                        export.cursor(),
                        4,
                        parts -> new ExportPlace(ExportPart.valueOf(parts.get(0)), parts.subList(1, 4)));
        return new ExportRows(session, export, types).read(from).map(found -> {
            List<PlacedLine> shown = found.subList(0, Math.min(found.size(), export.limit()));
            String next = found.size() > shown.size()
                    ? shown.get(shown.size() - 1).place.cursor()
                    : null;
            return new Page<>(shown.stream().map(PlacedLine::line).toList(), next, fresh);
        });
    }

    private Future<List<PlacedLine>> read(ExportPlace from) {
        int next = PARTS.indexOf(from.part) + 1;
        return readPart(from).compose(rows -> {
            found.addAll(rows);
            return found.size() > export.limit() || next == PARTS.size()
                    ? succeededFuture(found)
                    : read(ExportPlace.startOf(PARTS.get(next)));
        });
    }

    private Future<List<PlacedLine>> readPart(ExportPlace from) {
        ExportPart part = from.part;
        // Profiles and blocks belong to no type.
        if (export.types() != null && !part.key.contains("type")) {
            return succeededFuture(List.of());
        }
        String user = export.user();
        Sql sql = Sql.of(part.select)
                .inIfSet("AND type", export.types())
                .addIfSet(
                        "AND " + part.userColumn + " = ?",
                        user != null && part == ExportPart.BLOCKS ? BlockRows.hashOf(user) : user)
                .past(
                        Paging.Order.OLDEST,
                        part.key,
                        from.key.subList(0, part.key.size()).toArray())
                .orderBy(Paging.Order.OLDEST, part.key)
                .add("LIMIT ?", export.limit() + 1 - found.size());
        return session.list(sql, row -> {
            List<String> key = IntStream.range(0, 3)
                    .mapToObj(c -> c < part.key.size() ? RowValues.text(row, c) : "")
                    .toList();
            return new PlacedLine(line(part, key.get(0), key.get(1), row), new ExportPlace(part, key));
        });
    }

    private Line line(ExportPart part, String first, String second, Row row) {
        return switch (part) {
            case OWNERS -> Line.ofOwner(new Resource(first, second), RowValues.text(row, 2));
            case ATTRIBUTES ->
                Line.of(
                        first,
                        second,
                        Attributes.NONE
                                .withParent(RowValues.optionalText(row, 3))
                                .withBase(row.getLong(4))
                                .withScope(RowValues.optionalText(row, 6))
                                .withCreatedAt(RowValues.optionalTime(row, 8)));
            case LIKES -> like(row);
            case PROFILES -> Line.ofProfile(first, Profile.decode(row.getString(1)));
            case HIDDEN -> Line.ofHidden(like(row));
            case LOCKS ->
                Line.of(
                        first,
                        second,
                        Attributes.NONE.withLocked(row.getBoolean(5)).withTrashed(row.getBoolean(7)));
            case BLOCKS ->
                Line.ofBlock(new Answers.BlockLine(
                        first, BlockRows.state(row.getInteger(1)) == BlockState.BLOCKED_AND_HIDDEN));
        };
    }

    private Line like(Row row) {
        LikeRow like = LikeRow.read(row);
        return Line.of(like.resource(), types.of(like.resource().type()).show(like.liker()));
    }
}
