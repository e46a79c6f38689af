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
                        "score BIGINT NULL COMMENT 'Of the resource afterwards, by the weights of that time'"));
    }
}
