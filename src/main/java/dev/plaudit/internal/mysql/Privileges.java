package dev.plaudit.internal.mysql;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import io.vertx.mysqlclient.MySQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds out what the user may do, and changes nothing. The server checks privileges when it prepares a statement, and
 * before it looks for the table. That takes roles and wildcards into account, which a reading of SHOW GRANTS would not.
 */
public final class Privileges {
    private static final Set<Integer> DENIED_ERRORS = Set.of(1044, 1142, 1143);
    /** No such table, and a server that is read-only. */
    private static final Set<Integer> OTHER_ERRORS = Set.of(1051, 1146, 1290);

    private static final List<Map.Entry<String, String>> TO_SERVE = List.of(
            Map.entry("SELECT", "SELECT name FROM #state"),
            Map.entry("INSERT", "INSERT INTO #state (name, content) VALUES ('', '')"),
            Map.entry("UPDATE", "UPDATE #state SET content = ''"),
            Map.entry("DELETE", "DELETE FROM #state"));

    /** Preparing these checks nothing, so they are run, on a table that Plaudit never has. */
    private static final List<Map.Entry<String, String>> TO_MIGRATE = List.of(
            Map.entry("CREATE", "CREATE TABLE #never_made_by_check LIKE #never_made_at_all"),
            Map.entry("ALTER", "ALTER TABLE #never_made_at_all COMMENT ''"),
            Map.entry("DROP", "DROP TABLE #never_made_at_all"));

    private Privileges() {}

    public static Future<List<String>> lacking(SqlSession session, boolean migrates) {
        List<String> lacking = new ArrayList<>();
        return Futures.sequentially(
                        TO_SERVE, each -> note(session.prepareOnly(each.getValue()), each.getKey(), lacking))
                .compose(prepared -> Futures.sequentially(
                        migrates ? TO_MIGRATE : List.<Map.Entry<String, String>>of(),
                        each -> note(session.command(each.getValue()), each.getKey(), lacking)))
                .map(lacking);
    }

    private static Future<Void> note(Future<Void> attempt, String privilege, List<String> lacking) {
        return attempt.recover(failure -> {
            int code = failure instanceof MySQLException error ? error.getErrorCode() : 0;
            if (DENIED_ERRORS.contains(code)) {
                lacking.add(privilege);
            }
            return DENIED_ERRORS.contains(code) || OTHER_ERRORS.contains(code)
                    ? succeededFuture()
                    : failedFuture(failure);
        });
    }
}
