package dev.plaudit.internal.mysql.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.testing.SharedServers;
import dev.plaudit.testing.TestService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationsTest {
    private static final List<StepwiseMigration> MIGRATIONS =
            List.of(new Format2Migration("plaudit_"), new Format3Migration("plaudit_"));

    @Test
    void aMigrationThatWasKilledAfterAnyStatementEndsLikeOneThatWasNot() throws Exception {
        List<String> uninterrupted;
        try (Format1Database database = new Format1Database()) {
            Migrations.run(database.settings, false);
            uninterrupted = database.describe();
            assertThat(uninterrupted).contains("log.folded=77", "totals.filled=");
            assertThat(database.column("SELECT type FROM plaudit_folded_types WHERE recounted_to = ''", 1))
                    .containsExactly("post");
        }
        for (StepwiseMigration migration : MIGRATIONS) {
            for (int done = 1; done <= migration.steps().size(); done++) {
                try (Format1Database database = new Format1Database()) {
                    database.migrateTo(migration.getVersion().getMajor().intValue() - 1);
                    migration.run(database.connection, migration.steps().subList(0, done));
                    assertThat(database.column("SHOW TABLES", 1)).doesNotContain("plaudit_checkpoints");

                    Migrations.run(database.settings, false);

                    assertThat(database.describe())
                            .as("after %d statements of %s", done, migration.getDescription())
                            .isEqualTo(uninterrupted);
                }
            }
        }
    }

    @Test
    void aMigrationThatFailedIsRepeatedAtTheNextStart() throws Exception {
        try (Format1Database database = new Format1Database()) {
            database.execute("RENAME TABLE plaudit_events TO elsewhere");
            assertThatThrownBy(() -> Migrations.run(database.settings, false))
                    .hasStackTraceContaining("plaudit_events");
            database.execute("RENAME TABLE elsewhere TO plaudit_events");

            Migrations.run(database.settings, false);

            assertThat(database.column("SELECT success FROM plaudit_migrations WHERE version = '2'", 1))
                    .containsExactly("1");
            assertThat(database.column("SELECT CONCAT(version, ' ', format) FROM plaudit_partitions", 1))
                    .containsExactly("9 1");
        }
    }

    @Test
    void theMigrationsArriveAtTheSchemaInTheManual() throws Exception {
        try (Format1Database migrated = new Format1Database();
                Format1Database fromFile = new Format1Database()) {
            Migrations.run(migrated.settings, false);
            migrated.execute("DROP TABLE plaudit_migrations");
            fromFile.execute("DROP TABLE " + String.join(", ", fromFile.column("SHOW TABLES", 1)));
            for (String statement :
                    Files.readString(Path.of("docs/schema.sql")).strip().split(";(\n|$)", -1)) {
                if (!statement.isBlank()) {
                    fromFile.execute(statement);
                }
            }

            assertThat(migrated.definitions()).isEqualTo(fromFile.definitions());
        }
    }

    @Test
    void aLaterFormatIsRefused() throws Exception {
        try (Format1Database database = new Format1Database()) {
            Migrations.run(database.settings, false);
            database.execute("INSERT INTO plaudit_migrations (installed_rank, version, description, type, script,"
                    + " installed_by, execution_time, success) VALUES (9, '4', 'later', 'SQL', 'V3.sql', 'x', 1, 1)");

            assertThatThrownBy(() -> Migrations.run(database.settings, false))
                    .isInstanceOf(SettingsException.class)
                    .hasMessageContaining("format 4");
        }
    }

    private static final class Format1Database implements AutoCloseable {
        private final String url = SharedServers.newDatabase();
        private final MySqlSettings settings = Settings.parse(
                        "", TestService.environment(SharedServers.redisUrl(), url))
                .mysql();
        private final Connection connection;

        Format1Database() throws SQLException {
            migrateTo(1);
            connection = SharedServers.connect(url);
            execute("INSERT INTO plaudit_checkpoints VALUES (0, 5, 9)");
            execute("INSERT INTO plaudit_likes VALUES ('post', '1', 'ann', 'like', '2024-01-01')");
            execute("INSERT INTO plaudit_resources VALUES ('post', '1', 'bo', 1, '{\"like\":1}', 9, 0)");
            execute("INSERT INTO plaudit_state VALUES ('log.head', '77')");
        }

        void migrateTo(int format) throws SQLException {
            Flyway.configure()
                    .configuration(Migrations.flyway(
                                    new JdbcSource(settings).dataSource(false, Migrations.MIGRATION_TIMEOUT),
                                    settings.tablePrefix())
                            .getConfiguration())
                    .target(String.valueOf(format))
                    .load()
                    .migrate();
        }

        void execute(String sql) throws SQLException {
            connection.createStatement().execute(sql);
        }

        List<String> column(String sql, int column) throws SQLException {
            List<String> values = new ArrayList<>();
            try (ResultSet rows = connection.createStatement().executeQuery(sql)) {
                while (rows.next()) {
                    values.add(rows.getString(column));
                }
            }
            return values;
        }

        List<String> describe() throws SQLException {
            List<String> lines = column("SELECT CONCAT(name, '=', content) FROM plaudit_state ORDER BY name", 1);
            for (String table : column("SHOW TABLES", 1)) {
                lines.addAll(column("SELECT COUNT(*) FROM " + table, 1));
            }
            lines.addAll(definitions());
            return lines;
        }

        List<String> definitions() throws SQLException {
            List<String> tables = new ArrayList<>();
            for (String table : column("SHOW TABLES", 1)) {
                // MySQL names the tablespace of a table that has been altered.
                tables.add(column("SHOW CREATE TABLE " + table, 2).get(0).replaceAll(" /\\*.*\\*/", ""));
            }
            return tables;
        }

        @Override
        public void close() throws SQLException {
            connection.close();
        }
    }

    /** These begin each of its folds, its lists, its repairs of owners' counts and its blocks. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT scoring FROM plaudit_folded_types",
                "SELECT kind FROM plaudit_rankings",
                "SELECT version FROM plaudit_blocks"
            })
    void aNodeOfFormat2CannotUseWhatItWouldGetWrong(String statement) throws Exception {
        try (Format1Database database = new Format1Database()) {
            database.migrateTo(2);
            database.execute(statement);
            Migrations.run(database.settings, false);

            assertThatThrownBy(() -> database.execute(statement)).hasMessageContaining("Unknown column");
        }
    }
}
