package dev.plaudit.internal.mysql.migration;

import java.util.List;

/** Takes the tables from format 2 to format 3. */
final class Format3Migration extends StepwiseMigration {
    Format3Migration(String prefix) {
        super(3, prefix);
    }

    @Override
    List<MigrationStep> steps() {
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
}
