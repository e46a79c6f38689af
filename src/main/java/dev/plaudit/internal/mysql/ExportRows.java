package dev.plaudit.internal.mysql;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.value.Cursor;
import dev.plaudit.internal.value.ExportRange;
import dev.plaudit.internal.value.Page;
import dev.plaudit.internal.value.Paging;
import dev.plaudit.model.Answers.Line;
import dev.plaudit.model.Profile;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.ArrayList;
import java.util.List;

/** Everything stored, in three parts, each in the order of its key. A cursor names a part and the last key read. */
public final class ExportRows {
    private enum Part {
        OWNERS(
                "SELECT type, resource_id, owner_id FROM #resources WHERE owner_id IS NOT NULL",
                "owner_id",
                "type",
                "resource_id"),
        LIKES(
                "SELECT type, resource_id, user_id, reaction, liked_at FROM #likes WHERE TRUE",
                "user_id",
                "type",
                "resource_id",
                "user_id"),
        PROFILES("SELECT user_id, profile FROM #profiles WHERE TRUE", "user_id", "user_id");

        private final String select;
        private final String userColumn;

        @SuppressWarnings("ImmutableEnumChecker") // List.of
        private final List<String> key;

        Part(String select, String userColumn, String... key) {
            this.select = select;
            this.userColumn = userColumn;
            this.key = List.of(key);
        }
    }

    private record Place(Part part, List<String> key) {
        static Place startOf(Part part) {
            return new Place(part, List.of("", "", ""));
        }

        String cursor() {
            return Cursor.of(part, key.get(0), key.get(1), key.get(2));
        }
    }

    private record Found(Line line, Place place) {}

    private ExportRows() {}

    public static Future<Page<Line>> page(SqlSession session, ExportRange export, boolean fresh) {
        Place from = export.cursor() == null
                ? Place.startOf(Part.OWNERS)
                : Cursor.read(export.cursor(), 4, parts -> new Place(Part.valueOf(parts.get(0)), parts.subList(1, 4)));
        return read(session, export, from, new ArrayList<>()).map(found -> {
            List<Found> shown = found.subList(0, Math.min(found.size(), export.limit()));
            String next = found.size() > shown.size()
                    ? shown.get(shown.size() - 1).place.cursor()
                    : null;
            return new Page<>(shown.stream().map(Found::line).toList(), next, fresh);
        });
    }

    private static Future<List<Found>> read(SqlSession session, ExportRange export, Place from, List<Found> found) {
        Part part = from.part;
        // A profile belongs to no type.
        if (part == Part.PROFILES && export.types() != null) {
            return succeededFuture(found);
        }
        Sql sql = Sql.of(part.select)
                .inIfSet("AND type", export.types())
                .addIfSet("AND " + part.userColumn + " = ?", export.user())
                .past(
                        Paging.Order.OLDEST,
                        part.key,
                        from.key.subList(0, part.key.size()).toArray())
                .orderBy(Paging.Order.OLDEST, part.key)
                .add("LIMIT ?", export.limit() + 1 - found.size());
        return session.list(sql, row -> found(part, row)).compose(rows -> {
            found.addAll(rows);
            return found.size() > export.limit() || part == Part.PROFILES
                    ? succeededFuture(found)
                    : read(session, export, Place.startOf(part == Part.OWNERS ? Part.LIKES : Part.PROFILES), found);
        });
    }

    private static Found found(Part part, Row row) {
        String first = RowValues.text(row, 0);
        if (part == Part.PROFILES) {
            Line line = new Line(null, null, first, null, null, null, Profile.decode(row.getString(1)));
            return new Found(line, new Place(part, List.of(first, "", "")));
        }
        String id = RowValues.text(row, 1);
        String who = RowValues.text(row, 2);
        Line line = part == Part.OWNERS
                ? new Line(first, id, null, null, null, who, null)
                : new Line(first, id, who, RowValues.text(row, 3), RowValues.time(row, 4), null, null);
        return new Found(line, new Place(part, List.of(first, id, who)));
    }
}
