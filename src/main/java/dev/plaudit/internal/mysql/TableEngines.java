package dev.plaudit.internal.mysql;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.Objects.requireNonNullElse;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.connection.Sql;
import dev.plaudit.internal.mysql.connection.SqlSession;
import io.vertx.core.Future;
import java.util.List;

/** Refuses tables without InnoDB's transactions and row locks. On MyISAM, Aria or Spider all would seem to work, and counts would drift. */
public final class TableEngines {
    /** By name, since an application's own tables may start with the same prefix. */
    public static final List<String> TABLES = List.of(
            "likes",
            "resources",
            "profiles",
            "events",
            "owner_sums",
            "write_stamps",
            "blocks",
            "hidden_likes",
            "counts_by_hour",
            "counts_by_day",
            "rankings",
            "sort_values",
            "top_lists",
            "folded_types",
            "event_index",
            "public_indexes",
            "public_likes",
            "transfers",
            "partitions",
            "state");

    private TableEngines() {}

    /** Tables that do not exist yet pass. */
    public static Future<Void> requireInnoDb(SqlSession session) {
        Sql sql = Sql.of(
                        "SELECT table_name, engine FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name")
                .in(TABLES.stream()
                        .map(table -> session.withPrefix("#" + table))
                        .toList())
                .add("AND (engine IS NULL OR engine <> 'InnoDB') ORDER BY table_name");
        return session.list(sql, row -> row.getValue(0) + " (" + requireNonNullElse(row.getValue(1), "a view") + ")")
                .compose(others -> others.isEmpty()
                        ? succeededFuture()
                        : failedFuture(new SettingsException(
                                "the database in mysql.url has tables that are not InnoDB, on which counts would drift: "
                                        + String.join(", ", others)
                                        + ". Convert each with ALTER TABLE ... ENGINE = InnoDB")));
    }
}
