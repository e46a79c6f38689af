package dev.plaudit.internal.mysql.connection;

import dev.plaudit.config.SettingsException;
import io.vertx.core.Future;
import java.util.List;
import java.util.Optional;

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
        boolean syncsCommits,
        long maxPacketBytes) {

    /** Unlike a SELECT, this does not fail on a server that lacks one of them. */
    private static final String QUERY =
            "SHOW VARIABLES WHERE Variable_name IN ('version', 'read_only', 'innodb_read_only',"
                    + " 'log_bin', 'sql_log_bin', 'binlog_format', 'wait_timeout', 'innodb_flush_log_at_trx_commit', 'max_allowed_packet')";

    /** It changes nothing. */
    public static Future<MySqlFacts> read(Database database) {
        return database.write(session -> session.list(Sql.of(QUERY), row -> row.getString(0) + "=" + row.getString(1))
                .map(variables -> of(variables, session.isGalera())));
    }

    private static MySqlFacts of(List<String> variables, boolean isGalera) {
        return new MySqlFacts(
                valueOf("version", variables).orElse("MySQL"),
                isGalera,
                !variables.contains("read_only=OFF") || variables.contains("innodb_read_only=ON"),
                variables.containsAll(List.of("log_bin=ON", "sql_log_bin=ON", "binlog_format=STATEMENT")),
                variables.contains("wait_timeout=" + Database.WRITER_TIMEOUT_SECONDS),
                variables.contains("innodb_flush_log_at_trx_commit=1"),
                valueOf("max_allowed_packet", variables).map(Long::parseLong).orElse(Long.MAX_VALUE));
    }

    private static Optional<String> valueOf(String name, List<String> variables) {
        return variables.stream()
                .filter(each -> each.startsWith(name + "="))
                .map(each -> each.substring(name.length() + 1))
                .findFirst();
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
        if (maxPacketBytes < SqlSession.MAX_STATEMENT_BYTES) {
            throw new SettingsException("mysql.url names a server whose max_allowed_packet is " + maxPacketBytes
                    + " bytes, which a flush can exceed: set it to 1M or more");
        }
        return this;
    }
}
