package dev.plaudit.internal.mysql.connection;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.Server;
import dev.plaudit.config.SettingsException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;

/** Creates and upgrades the tables. It blocks. */
public final class Migrations {
    private static final int TURN_WAIT_SECONDS = 20;

    private Migrations() {}

    public static void run(MySqlSettings settings) throws SQLException {
        Flyway flyway = flyway(settings);
        try (Connection turn = flyway.getConfiguration().getDataSource().getConnection()) {
            awaitTurn(turn, settings);
            List<MigrationInfo> history = List.of(flyway.info().all());
            refuseLaterFormat(history);
            if (history.stream().anyMatch(migration -> migration.getState().isFailed())) {
                // Every migration can be repeated from its start, so the record of a failed one is only in the way.
                flyway.repair();
            }
            flyway.migrate();
        }
    }

    private static void refuseLaterFormat(List<MigrationInfo> history) {
        for (MigrationInfo migration : history) {
            MigrationState state = migration.getState();
            if (state == MigrationState.FUTURE_SUCCESS || state == MigrationState.FUTURE_FAILED) {
                throw new SettingsException("the database in mysql.url has format " + migration.getVersion()
                        + ", from a later release of Plaudit: run that release or a newer one");
            }
        }
    }

    /**
     * Flyway locks each migration, but not the making of its own table, so nodes that start together on a new database
     * take turns. A turn ends with its connection. One that lasts too long is not waited for: its node may be frozen.
     */
    private static void awaitTurn(Connection connection, MySqlSettings settings) throws SQLException {
        try (PreparedStatement lock = connection.prepareStatement("DO GET_LOCK(SHA2(CONCAT(DATABASE(), ?), 256), ?)")) {
            lock.setString(1, "." + settings.tablePrefix());
            lock.setInt(2, TURN_WAIT_SECONDS);
            lock.execute();
        }
    }

    static Flyway flyway(MySqlSettings settings) {
        Server server = settings.server();
        // An application's tables may be there already, which Flyway accepts only with a baseline.
        return Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(url(settings), server.user(), server.password().reveal())
                .locations("classpath:dev/plaudit/internal/mysql")
                .javaMigrations(new Format2Migration(settings.tablePrefix()))
                .table(settings.tablePrefix() + "migrations")
                .placeholders(Map.of("prefix", settings.tablePrefix()))
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load();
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
