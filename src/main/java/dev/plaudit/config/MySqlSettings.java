package dev.plaudit.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

public record MySqlSettings(
        Server server,
        SslMode sslMode,
        @Nullable String caFile,
        String tablePrefix,
        @Nullable ClientCertificate clientCertificate) {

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
        ClientCertificate certificate = ClientCertificate.from(source, "mysql");
        SslMode sslMode = source.choice(
                "mysql.sslMode", caFile == null && certificate == null ? SslMode.DISABLED : SslMode.VERIFY_IDENTITY);
        if (certificate != null && sslMode == SslMode.DISABLED) {
            throw SettingsReader.bad("mysql.certFile", "is set, so mysql.sslMode cannot be disabled");
        }
        return new MySqlSettings(
                server,
                sslMode,
                caFile,
                source.matching("mysql.tablePrefix", "[a-z][a-z0-9_]{0,31}", "plaudit_"),
                certificate);
    }
}
