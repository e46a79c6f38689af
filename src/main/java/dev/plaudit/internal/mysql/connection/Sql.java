package dev.plaudit.internal.mysql.connection;

import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Tuple;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement in the making. Values only ever travel as parameters. */
public final class Sql {
    /** Covers a value's type and length on the wire, and the whole of a number or a time. */
    private static final long BYTES_PER_VALUE = 16;

    private final StringBuilder text = new StringBuilder();
    private final Tuple values = Tuple.tuple();
    private long valueBytes;

    public static Sql of(String text, @Nullable Object... values) {
        return new Sql().add(text, values);
    }

    public Sql add(String more, @Nullable Object... parameters) {
        text.append(' ').append(more);
        for (Object value : parameters) {
            values.addValue(value instanceof Moment moment ? moment.toUtc() : value);
            valueBytes += maxBytes(value);
        }
        return this;
    }

    /** Adds nothing for a null. */
    public Sql addIfSet(String more, @Nullable Object value) {
        return value == null ? this : add(more, value);
    }

    /** The fragment once for each item. The last is repeated up to a power of two, so that few shapes are prepared. */
    public <T> Sql repeat(String fragment, String separator, List<T> items, Function<T, List<?>> parameters) {
        for (int i = 0; i < Integer.highestOneBit(2 * items.size() - 1); i++) {
            text.append(i == 0 ? "" : separator);
            add(
                    fragment,
                    parameters.apply(items.get(Math.min(i, items.size() - 1))).toArray());
        }
        return this;
    }

    public Sql in(List<?> items) {
        return add("IN (").repeat("?", ",", items, List::of).add(")");
    }

    /** Adds nothing for a null. The list must not be empty. */
    public Sql inIfSet(String more, @Nullable List<?> items) {
        return items == null ? this : add(more).in(items);
    }

    public Sql anyOf(List<Resource> resources) {
        return add("(").repeat(
                        "(type = ? AND resource_id = ?)", " OR", resources, each -> List.of(each.type(), each.id()))
                .add(")");
    }

    /** Keeps the rows that sort past the given one. Neither server uses an index for {@code (a, b) > (?, ?)}. */
    public Sql past(Paging.Order order, List<String> columns, Object... row) {
        add("AND");
        for (int i = 0; i < row.length; i++) {
            add("(" + columns.get(i) + (order == Paging.Order.NEWEST ? " < ?" : " > ?"), row[i]);
            if (i + 1 < row.length) {
                add("OR " + columns.get(i) + " = ? AND", row[i]);
            }
        }
        return add(")".repeat(row.length));
    }

    public Sql orderBy(Paging.Order order, List<String> columns) {
        String direction = order == Paging.Order.NEWEST ? " DESC" : "";
        return add("ORDER BY " + String.join(direction + ", ", columns) + direction);
    }

    String text(String tablePrefix) {
        return text.toString().replace("#", tablePrefix);
    }

    Tuple values() {
        return values;
    }

    /** Neither its text nor its values take more than this in a packet. */
    long maxBytes() {
        return text.length() + valueBytes;
    }

    private static long maxBytes(@Nullable Object value) {
        if (value instanceof String string) {
            return BYTES_PER_VALUE + 3L * string.length();
        }
        return BYTES_PER_VALUE + (value instanceof Buffer bytes ? bytes.length() : 0);
    }
}
