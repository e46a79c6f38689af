package dev.plaudit.internal.mysql;

import dev.plaudit.internal.mysql.connection.RowValues;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import org.jspecify.annotations.Nullable;

/**
 * One slice of a scan in the order of ids.
 *
 * @param upTo the last id in the range, or null if it has no end
 */
public record IdRange(String after, @Nullable String upTo) implements Ids {

    /**
     * The range that holds about so many of the next rows.
     *
     * @param select selects the column, and ends in a {@code WHERE} clause
     */
    public static Future<IdRange> next(SqlSession session, Sql select, String column, String after, int rows) {
        select.add("AND " + column + " > ? ORDER BY " + column + " LIMIT 1 OFFSET ?", after, rows - 1);
        return session.first(select, row -> RowValues.text(row, 0)).map(last -> new IdRange(after, last.orElse(null)));
    }

    /** As MySQL orders ids: by their bytes. Java's own order differs from that only at half of a surrogate pair. */
    public static int compare(String one, String other) {
        for (int i = 0; i < Math.min(one.length(), other.length()); i++) {
            if (one.charAt(i) != other.charAt(i)) {
                return Integer.compare(one.codePointAt(i), other.codePointAt(i));
            }
        }
        return Integer.compare(one.length(), other.length());
    }

    @Override
    public Sql restrict(Sql sql, String column) {
        return sql.add("AND " + column + " > ?", after).addIfSet("AND " + column + " <= ?", upTo);
    }

    public boolean contains(String id) {
        return compare(id, after) > 0 && (upTo == null || compare(id, upTo) <= 0);
    }

    /** Of two ranges with the same start. */
    public IdRange orShorter(IdRange other) {
        return other.upTo != null && contains(other.upTo) ? other : this;
    }
}
