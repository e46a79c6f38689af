package dev.plaudit.internal.mysql.migration;

import java.util.List;
import java.util.stream.Stream;

/** Takes the tables from format 1 to format 2. */
final class Format2Migration extends StepwiseMigration {

    Format2Migration(String prefix) {
        super(2, prefix);
    }

    @Override
    List<MigrationStep> steps() {
        return Stream.of(columnSteps(), script("format-2-tables.sql"), foldSteps())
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
}
