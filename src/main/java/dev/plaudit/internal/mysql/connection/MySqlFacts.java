package dev.plaudit.internal.mysql.connection;

import dev.plaudit.config.SettingsException;
import io.vertx.core.Future;

/**
 * How the server is set up, as one of Plaudit's own transactions finds it.
 *
 * @param logsStatements whether the binary log is on, in the format STATEMENT
 * @param keepsSession whether the transaction's session settings have reached the server
 * @param syncsCommits whether a commit survives a power cut
 */
public record MySqlFacts(
        String version,
        boolean isGalera,
        boolean isReadOnly,
        boolean logsStatements,
        boolean keepsSession,
        boolean syncsCommits) {

    private static final String QUERY = "SELECT VERSION(), @@global.read_only OR @@global.innodb_read_only,"
            + " @@log_bin AND @@sql_log_bin AND @@binlog_format = 'STATEMENT', @@session.wait_timeout,"
            + " @@innodb_flush_log_at_trx_commit";

    /** It changes nothing. */
    public static Future<MySqlFacts> read(Database database) {
        return database.write(session -> session.list(
                        Sql.of(QUERY),
                        row -> new MySqlFacts(
                                row.getString(0),
                                session.isGalera(),
                                row.getLong(1) != 0,
                                row.getLong(2) != 0,
                                row.getLong(3) == Database.WRITER_TIMEOUT_SECONDS,
                                row.getLong(4) == 1)))
                .map(rows -> rows.get(0));
    }

    /** Refuses a server that Plaudit could not keep its promises on. */
    public MySqlFacts requireUsable() {
        if (logsStatements) {
            throw new SettingsException(
                    "mysql.url names a server with binlog_format=STATEMENT, which refuses every write of"
                            + " a READ COMMITTED transaction: set binlog_format to ROW or MIXED");
        }
        if (!keepsSession) {
            throw new SettingsException(
                    "mysql.url leads through a proxy that drops session settings, as ProxySQL and Vitess"
                            + " do with wait_timeout, so a frozen node would keep its locks and stop the flush: name the database"
                            + " server itself, or a proxy that only forwards TCP");
        }
        return this;
    }
}
