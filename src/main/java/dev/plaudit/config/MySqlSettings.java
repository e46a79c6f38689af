package dev.plaudit.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

public record MySqlSettings(
        Server server, SslMode sslMode, @Nullable String caFile, String tablePrefix) {

    /** There is no "preferred": a client that may fall back to plain text protects nothing. */
    public enum SslMode {
        DISABLED,
        REQUIRED,
        VERIFY_CA,
        VERIFY_IDENTITY
    }

    static MySqlSettings from(SettingsReader source) {
        String url = source.text("mysql.url");
        if (url == null) {
            throw SettingsReader.bad(
                    "mysql.url", "(PLAUDIT_MYSQL_URL) must be set: mysql://user:password@host:port/database");
        }
        Server server = Server.parse("mysql.url", url, List.of("mysql", "mariadb"), 3306);
        if (!server.database().matches("[\\w$-]{1,64}")) {
            throw SettingsReader.bad("mysql.url", "must end in a database name of letters, digits, _, $ or -");
        }
        String caFile = source.file("mysql.caFile");
        return new MySqlSettings(
                server,
                source.choice("mysql.sslMode", caFile == null ? SslMode.DISABLED : SslMode.VERIFY_IDENTITY),
                caFile,
                source.matching("mysql.tablePrefix", "[a-z][a-z0-9_]{0,31}", "plaudit_"));
    }
}
