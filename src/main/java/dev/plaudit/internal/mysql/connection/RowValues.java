package dev.plaudit.internal.mysql.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.sqlclient.Row;
import org.jspecify.annotations.Nullable;

/** Reads the columns whose SQL type is not the model's. */
public final class RowValues {
    private RowValues() {}

    public static String text(Row row, int column) {
        return row.getBuffer(column).toString(UTF_8);
    }

    public static @Nullable String optionalText(Row row, int column) {
        return row.getValue(column) == null ? null : text(row, column);
    }

    public static Moment time(Row row, int column) {
        return Moment.of(row.getLocalDateTime(column));
    }

    public static @Nullable Moment optionalTime(Row row, int column) {
        return row.getValue(column) == null ? null : time(row, column);
    }

    /** A type, and the id in the next column. */
    public static Resource resource(Row row, int column) {
        return new Resource(text(row, column), text(row, column + 1));
    }
}
