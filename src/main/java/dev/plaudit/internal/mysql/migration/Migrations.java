package dev.plaudit.internal.mysql.migration;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.SettingsException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationInfo;
import org.flywaydb.core.api.MigrationState;

/** Creates and upgrades the tables. It blocks. */
public final class Migrations {
    /** How long a node that may be frozen or dead is waited for. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** Short enough for a start to try again on a new connection. */
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(5);

    /** No statement of a migration copies a table, but one may wait for a lock or drop a large table. */
    static final Duration MIGRATION_TIMEOUT = Duration.ofMinutes(5);

    private Migrations() {}

    /** Tables that are up to date take no lock and no write. */
    public static void run(MySqlSettings settings, boolean isGalera) throws SQLException {
        try (JdbcSource jdbc = new JdbcSource(settings)) {
            Flyway reader = flyway(jdbc.dataSource(isGalera, READ_TIMEOUT), settings.tablePrefix());
            if (unfinished(reader).isEmpty()) {
                reader.validate();
                return;
            }
            DataSource source = jdbc.dataSource(isGalera, MIGRATION_TIMEOUT);
            Flyway flyway = flyway(source, settings.tablePrefix());
            try (Connection connection = source.getConnection()) {
                if (isGalera) {
                    try (MigrationLease lease = MigrationLease.take(connection, settings.tablePrefix(), PATIENCE)) {
                        migrate(flyway);
                    }
                } else {
                    lockUntilClosed(connection, settings.tablePrefix());
                    migrate(flyway);
                }
            }
        }
    }

    /** The formats that a start would take the tables to, in order. It changes nothing. */
    public static List<String> pending(MySqlSettings settings, boolean isGalera) throws SQLException {
        try (JdbcSource jdbc = new JdbcSource(settings)) {
            return unfinished(flyway(jdbc.dataSource(isGalera, READ_TIMEOUT), settings.tablePrefix())).stream()
                    .map(migration -> migration.getVersion().toString())
                    .toList();
        }
    }

    /** Flyway locks each migration, but not the making of its own table, so nodes that start together take turns. */
    private static void lockUntilClosed(Connection connection, String prefix) throws SQLException {
        try (PreparedStatement lock = connection.prepareStatement("DO GET_LOCK(SHA2(CONCAT(DATABASE(), ?), 256), ?)")) {
            lock.setString(1, "." + prefix);
            lock.setLong(2, PATIENCE.toSeconds());
            lock.execute();
        }
    }

    private static void migrate(Flyway flyway) {
        if (unfinished(flyway).stream()
                .anyMatch(migration -> migration.getState().isFailed())) {
            // Every migration can be repeated from its start, so the record of a failed one is only in the way.
            flyway.repair();
        }
        flyway.migrate();
    }

    private static List<MigrationInfo> unfinished(Flyway flyway) {
        List<MigrationInfo> history = List.of(flyway.info().all());
        refuseLaterFormat(history);
        return history.stream()
                .filter(migration -> migration.getState() == MigrationState.PENDING
                        || migration.getState().isFailed())
                .toList();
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

    static Flyway flyway(DataSource source, String prefix) {
        // An application's tables may be there already, which Flyway accepts only with a baseline.
        return Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(source)
                .locations("classpath:dev/plaudit/internal/mysql")
                .javaMigrations(new Format2Migration(prefix), new Format3Migration(prefix))
                .table(prefix + "migrations")
                .placeholders(Map.of("prefix", prefix))
                .baselineOnMigrate(true)
                .baselineVersion("0")
                .load();
    }
}
