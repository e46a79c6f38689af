package dev.plaudit.internal.mysql.connection;

import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import java.util.List;

/**
 * A row of the server's process list. It is read with {@code SHOW}, since MySQL 9 fails a read of {@code
 * information_schema.processlist} while anybody's statement holds an emoji.
 */
public record ServerThread(long id, String database, String state, String statement) {
    /** Each with the first 100 characters of its statement. */
    static Future<List<ServerThread>> all(SqlSession session) {
        return session.command("SHOW PROCESSLIST", ServerThread::read);
    }

    /** Those that use the same database as the session, each with its whole statement. */
    public static Future<List<ServerThread>> inSameDatabase(SqlSession session) {
        return session.command("SELECT DATABASE()", row -> row.getString(0))
                .compose(own -> session.command("SHOW FULL PROCESSLIST", ServerThread::read)
                        .map(threads -> threads.stream()
                                .filter(thread -> own.contains(thread.database))
                                .toList()));
    }

    private static ServerThread read(Row row) {
        return new ServerThread(
                row.getLong("Id"),
                String.valueOf(row.getValue("db")),
                String.valueOf(row.getValue("State")),
                String.valueOf(row.getValue("Info")));
    }
}
