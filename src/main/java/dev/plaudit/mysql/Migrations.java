package dev.plaudit.mysql;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.Server;
import java.util.Map;
import org.flywaydb.core.Flyway;

/** Creates and upgrades the tables. It blocks. */
public final class Migrations {
    private Migrations() {}

    public static void run(MySqlSettings settings) {
        Server server = settings.server();
        // An application's tables may be there already, which Flyway accepts only with a baseline.
        Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(url(settings), server.user(), server.password().reveal())
                .locations("classpath:dev/plaudit/mysql")
                .table(settings.tablePrefix() + "migrations")
                .placeholders(Map.of("prefix", settings.tablePrefix()))
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load()
                .migrate();
    }

    private static String url(MySqlSettings settings) {
        String mode = switch (settings.sslMode()) {
            case DISABLED -> "disable&allowPublicKeyRetrieval=true";
            case REQUIRED -> "trust";
            case VERIFY_CA -> "verify-ca";
            case VERIFY_IDENTITY -> "verify-full";
        };
        return "jdbc:mariadb://" + settings.server().address() + "/"
                + settings.server().database()
                + "?connectTimeout=5000&sslMode=" + mode
                + (settings.caFile() == null ? "" : "&serverSslCert=" + settings.caFile());
    }
}
