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
 * Takes the tables to the next format. MySQL commits each schema change by itself, so every step can be repeated after
 * a crash. Each names its algorithm, so that a server refuses it rather than copy a table while writes wait.
 */
abstract class StepwiseMigration implements JavaMigration {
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

    private final int format;
    private final String prefix;

    StepwiseMigration(int format, String prefix) {
        this.format = format;
        this.prefix = prefix;
    }

    abstract List<MigrationStep> steps();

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
        return MigrationVersion.fromVersion(String.valueOf(format));
    }

    @Override
    public String getDescription() {
        return "format " + format;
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
    MigrationStep addColumns(String table, String... definitions) {
        String first = definitions[0].substring(0, definitions[0].indexOf(' '));
        return new MigrationStep(
                connection -> !hasColumn(connection, table, first),
                "ALTER TABLE #" + table + " ADD COLUMN " + String.join(", ADD COLUMN ", definitions)
                        + ", ALGORITHM = INSTANT");
    }

    MigrationStep renameColumn(String table, String from, String to) {
        return new MigrationStep(
                connection -> hasColumn(connection, table, from),
                "ALTER TABLE #" + table + " RENAME COLUMN " + from + " TO " + to
                        + ", ALGORITHM = INPLACE, LOCK = NONE");
    }

    /** Only the table's definition changes, as long as the column's length takes as many bytes to store as before. */
    static MigrationStep widen(String table, String definition) {
        return repeatable("ALTER TABLE #" + table + " MODIFY " + definition + ", ALGORITHM = INPLACE, LOCK = NONE");
    }

    static MigrationStep repeatable(String sql) {
        return new MigrationStep(connection -> true, sql);
    }

    boolean hasColumn(Connection connection, String table, String column) throws SQLException {
        return isListed(connection, "columns", "column_name", table, column);
    }

    boolean isListed(Connection connection, String catalog, String nameColumn, String table, String name)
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

    /** The statements of a file beside this class, each of which can be repeated. */
    static List<MigrationStep> script(String name) {
        String script = ClasspathResources.text(StepwiseMigration.class, name).replaceAll("(?m)^--.*", "");
        return Stream.of(script.strip().split(";"))
                .map(StepwiseMigration::repeatable)
                .toList();
    }
}
