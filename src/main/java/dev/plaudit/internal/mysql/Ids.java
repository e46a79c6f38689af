package dev.plaudit.internal.mysql;

import dev.plaudit.internal.mysql.connection.Sql;
import java.util.List;

/** Some ids, as the condition of a statement. */
public interface Ids {

    /** Adds {@code AND} and the condition on that column. */
    Sql restrict(Sql sql, String column);

    /** For at least one id and at most a few hundred. */
    static Ids of(List<String> ids) {
        return (sql, column) -> sql.add("AND " + column).in(ids);
    }
}
