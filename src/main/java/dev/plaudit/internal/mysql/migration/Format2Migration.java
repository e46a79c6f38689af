package dev.plaudit.internal.mysql.migration;

import dev.plaudit.internal.runtime.ClasspathResources;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;

/**
 * Takes the tables from format 1 to format 2. MySQL commits each schema change by itself, so every step can be repeated
 * after a crash. Each names its algorithm, so that a server refuses it rather than copy a table while writes wait.
 */
final class Format2Migration implements JavaMigration {
    /** Other queries of a table queue behind a schema change that waits for it, so it waits briefly and tries again. */
    private static final int LOCK_WAIT_SECONDS = 1;

    private static final int MAX_ATTEMPTS = 30;
    private static final long RETRY_MILLIS = 500;
    private static final int LOCK_WAIT_TIMEOUT_ERROR = 1205;

    /** One statement, in which {@code #} stands for the table prefix. */
    record MigrationStep(Precondition isNeeded, String sql) {}

    interface Precondition {
        boolean test(Connection connection) throws SQLException;
    }

    private final String prefix;

    Format2Migration(String prefix) {
        this.prefix = prefix;
    }

    List<MigrationStep> steps() {
        return Stream.of(columnSteps(), tableSteps(), foldSteps())
                .flatMap(List::stream)
                .toList();
    }

    private List<MigrationStep> columnSteps() {
        return List.of(
                // First, because a format-1 node can neither flush nor load without this table.
                new MigrationStep(
                        connection -> !hasColumn(connection, "partitions", "epoch"),
                        "RENAME TABLE #checkpoints TO #partitions"),
                addColumns(
                        "partitions", "format SMALLINT NOT NULL DEFAULT 1 COMMENT 'The format of its keys in Redis'"),
                widen("likes", "reaction VARBINARY(64) NOT NULL"),
                addColumns(
                        "likes",
                        "chosen VARBINARY(6500) NULL COMMENT 'A JSON object of amounts; null for a plain like'"),
                widen(
                        "resources",
                        "reactions VARCHAR(22000) CHARACTER SET ascii NOT NULL COMMENT 'A JSON object of counts'"),
                addColumns(
                        "resources",
                        "amounts TEXT CHARACTER SET ascii NULL COMMENT 'A JSON object of sums; null if the same as reactions'",
                        "parent_id VARBINARY(255) NULL",
                        "base BIGINT NULL COMMENT 'Likes from before, whose users are not known'",
                        "locked BOOLEAN NOT NULL DEFAULT FALSE"),
                repeatable("""
                        CREATE TABLE IF NOT EXISTS #write_stamps (
                          type        VARBINARY(32)  NOT NULL,
                          resource_id VARBINARY(255) NOT NULL,
                          user_id     VARBINARY(128) NOT NULL,
                          stamp       BIGINT         NOT NULL COMMENT 'Twice the time in microseconds, plus 1 for an unlike',
                          written_at  DATETIME(6)    NOT NULL,
                          PRIMARY KEY (type, resource_id, user_id),
                          KEY by_user (user_id),
                          KEY by_age (type, written_at)
                        ) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'When users last acted, on types with lateWrites'"""),
                repeatable("""
                        CREATE TABLE IF NOT EXISTS #hidden_likes (
                          type        VARBINARY(32)   NOT NULL,
                          resource_id VARBINARY(255)  NOT NULL,
                          user_id     VARBINARY(128)  NOT NULL,
                          reaction    VARBINARY(64)   NOT NULL,
                          liked_at    DATETIME(6)     NOT NULL,
                          chosen      VARBINARY(6500) NULL,
                          PRIMARY KEY (type, resource_id, user_id),
                          KEY by_user (user_id)
                        ) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Likes that a block has hidden'"""),
                repeatable("""
                        CREATE TABLE IF NOT EXISTS #blocks (
                          user_hash VARBINARY(64) NOT NULL COMMENT 'The SHA-256 of the id, in hexadecimal',
                          state     TINYINT       NOT NULL COMMENT '0 lifted, 1 being lifted, 2 has hidden likes, 3 blocked, 4 also hidden',
                          version   BIGINT        NOT NULL,
                          PRIMARY KEY (user_hash),
                          KEY by_version (version)
                        ) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Blocked users'"""),
                widen("events", "reaction VARBINARY(64) NULL"),
                addColumns(
                        "events",
                        "changed_at BIGINT NULL COMMENT 'The time of the change in microseconds, if not its version'",
                        "chosen VARBINARY(6500) NULL COMMENT 'A JSON object of amounts; null for a plain like'",
                        "previous VARBINARY(6500) NULL COMMENT 'What was chosen before; null if a plain like was removed'",
                        "attributes VARBINARY(1600) NULL COMMENT 'For op owner: parent, base and locked as JSON, if any is set'"));
    }

    private static List<MigrationStep> tableSteps() {
        String script = ClasspathResources.text(Format2Migration.class, "format-2-tables.sql")
                .replaceAll("(?m)^--.*", "");
        return Stream.of(script.strip().split(";"))
                .map(Format2Migration::repeatable)
                .toList();
    }

    /** The new tables are filled in while the service runs. The fold starts at the log's end, and recounts what is older. */
    private List<MigrationStep> foldSteps() {
        return List.of(
                repeatable(
                        "INSERT IGNORE INTO #state SELECT 'log.folded', content FROM #state WHERE name = 'log.head'"),
                // Nodes that found these rows missing would deadlock over making them.
                repeatable("INSERT IGNORE INTO #state VALUES ('log.folded', '0'), ('log.indexed', '0')"),
                repeatable("INSERT IGNORE INTO #state SELECT 'totals.filled', '' FROM #resources LIMIT 1"),
                repeatable("INSERT IGNORE INTO #folded_types (type) SELECT type FROM #resources GROUP BY type"),
                repeatable("DROP TABLE IF EXISTS #hourly_counts, #owner_totals"),
                new MigrationStep(
                        connection -> isListed(connection, "statistics", "index_name", "resources", "by_count"),
                        "ALTER TABLE #resources DROP INDEX by_count, ALGORITHM = INPLACE, LOCK = NONE"));
    }

    @Override
    public void migrate(Context context) throws SQLException, InterruptedException {
        run(context.getConnection(), steps());
    }

    void run(Connection connection, List<MigrationStep> steps) throws SQLException, InterruptedException {
        execute(connection, "SET SESSION lock_wait_timeout = " + LOCK_WAIT_SECONDS);
        for (MigrationStep step : steps) {
            if (step.isNeeded.test(connection)) {
                executeWithRetries(connection, step.sql.replace("#", prefix));
            }
        }
    }

    @Override
    public MigrationVersion getVersion() {
        return MigrationVersion.fromVersion("2");
    }

    @Override
    public String getDescription() {
        return "format 2";
    }

    @Override
    public @Nullable Integer getChecksum() {
        return null;
    }

    @Override
    public boolean canExecuteInTransaction() {
        return false;
    }

    /** One statement adds all of the columns or none, so the first stands for them all. */
    private MigrationStep addColumns(String table, String... definitions) {
        String first = definitions[0].substring(0, definitions[0].indexOf(' '));
        return new MigrationStep(
                connection -> !hasColumn(connection, table, first),
                "ALTER TABLE #" + table + " ADD COLUMN " + String.join(", ADD COLUMN ", definitions)
                        + ", ALGORITHM = INSTANT");
    }

    /** Only the table's definition changes, as long as the column's length takes as many bytes to store as before. */
    private static MigrationStep widen(String table, String definition) {
        return repeatable("ALTER TABLE #" + table + " MODIFY " + definition + ", ALGORITHM = INPLACE, LOCK = NONE");
    }

    private static MigrationStep repeatable(String sql) {
        return new MigrationStep(connection -> true, sql);
    }

    private boolean hasColumn(Connection connection, String table, String column) throws SQLException {
        return isListed(connection, "columns", "column_name", table, column);
    }

    private boolean isListed(Connection connection, String catalog, String nameColumn, String table, String name)
            throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT 1 FROM information_schema." + catalog
                + " WHERE table_schema = DATABASE() AND table_name = ? AND " + nameColumn + " = ?")) {
            query.setString(1, prefix + table);
            query.setString(2, name);
            try (ResultSet rows = query.executeQuery()) {
                return rows.next();
            }
        }
    }

    private static void executeWithRetries(Connection connection, String sql)
            throws SQLException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            try {
                execute(connection, sql);
                return;
            } catch (SQLException failure) {
                if (failure.getErrorCode() != LOCK_WAIT_TIMEOUT_ERROR || attempt == MAX_ATTEMPTS) {
                    throw failure;
                }
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
