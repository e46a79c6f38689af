package dev.plaudit.internal.mysql.migration;

import java.util.List;
import java.util.stream.Stream;

/** Takes the tables from format 2 to format 3. */
final class Format3Migration extends StepwiseMigration {
    Format3Migration(String prefix) {
        super(3, prefix);
    }

    @Override
    List<MigrationStep> steps() {
        return Stream.of(columnSteps(), foldColumnSteps(), script("format-3-fold.sql"))
                .flatMap(List::stream)
                .toList();
    }

    private List<MigrationStep> columnSteps() {
        return List.of(
                widen(
                        "resources",
                        "reactions VARCHAR(29100) CHARACTER SET ascii NOT NULL COMMENT 'A JSON object of counts'"),
                addColumns(
                        "resources",
                        "scope VARBINARY(128) NULL COMMENT 'The group whose members alone may reach it'",
                        "trashed BOOLEAN NOT NULL DEFAULT FALSE",
                        "created_at DATETIME(6) NULL COMMENT 'When it was posted'",
                        "frozen_until BIGINT NULL COMMENT 'While it is being merged: a time in microseconds'"),
                // A format-2 node would answer a block with success, and tell only the nodes of its own format.
                renameColumn("blocks", "version", "changed_at"),
                addColumns(
                        "blocks",
                        "user_id VARBINARY(128) NULL COMMENT 'For the list of blocks, if it is known'",
                        "erased BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'Whether the id must not be filled in'"),
                widen(
                        "events",
                        "attributes VARBINARY(2600) NULL COMMENT 'For op owner: the other attributes as JSON, if any is set'"),
                addColumns(
                        "events",
                        "score BIGINT NULL COMMENT 'Of the resource afterwards, by the weights of that time'"),
                repeatable("""
                        CREATE TABLE IF NOT EXISTS #public_indexes (
                          type              VARBINARY(32)  NOT NULL,
                          resource_id       VARBINARY(255) NOT NULL,
                          private_reactions BLOB           NOT NULL COMMENT 'Those that it leaves out, one on each line',
                          filled_to         VARBINARY(128) NULL COMMENT 'The last user that it covers, or null once it is whole',
                          PRIMARY KEY (type, resource_id)
                        ) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'The resources that have rows in public_likes'"""),
                repeatable("""
                        CREATE TABLE IF NOT EXISTS #public_likes (
                          type        VARBINARY(32)  NOT NULL,
                          resource_id VARBINARY(255) NOT NULL,
                          user_id     VARBINARY(128) NOT NULL,
                          liked_at    DATETIME(6)    NOT NULL,
                          PRIMARY KEY (type, resource_id, user_id),
                          KEY by_time (type, resource_id, liked_at, user_id)
                        ) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Likes that end users may see, where many are private'"""),
                repeatable("""
                        CREATE TABLE IF NOT EXISTS #transfers (
                          type        VARBINARY(32)  NOT NULL,
                          resource_id VARBINARY(255) NOT NULL COMMENT 'The target',
                          user_id     VARBINARY(128) NOT NULL COMMENT 'A dot for the attributes',
                          merge_id    BIGINT         NOT NULL,
                          contents    BLOB           NOT NULL COMMENT 'JSON',
                          PRIMARY KEY (type, resource_id, user_id, merge_id),
                          KEY by_user (user_id)
                        ) ENGINE = InnoDB ROW_FORMAT = DYNAMIC COMMENT 'Likes between the two resources of a merge'"""));
    }

    private List<MigrationStep> foldColumnSteps() {
        return List.of(
                // Without these two names a format-2 node can neither fold nor repair, and it serves no list that knows
                // no scopes.
                renameColumn("folded_types", "scoring", "settings"),
                renameColumn("rankings", "kind", "grouped_by"),
                addColumns(
                        "folded_types",
                        "asked VARBINARY(64) NOT NULL DEFAULT '' COMMENT 'What is kept because a request has asked for it'",
                        "stale VARBINARY(64) NOT NULL DEFAULT 'COUNTS' COMMENT 'What the recount under way puts right'"),
                addColumns(
                        "rankings",
                        "by_reaction BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'Whether the counts of its owner have it by reaction'"),
                addColumns("owner_sums", "users BIGINT NOT NULL DEFAULT 0 COMMENT 'Who hold this reaction'"));
    }
}
