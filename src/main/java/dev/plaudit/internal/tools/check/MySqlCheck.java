package dev.plaudit.internal.tools.check;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.MirrorRows;
import dev.plaudit.internal.mysql.Privileges;
import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.TableEngines;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.MySqlFacts;
import dev.plaudit.internal.mysql.migration.Migrations;
import dev.plaudit.internal.persistence.mirror.MirroredType;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;

/** Tries the server with both drivers, the user's privileges, the tables and the mirrors. */
record MySqlCheck(Vertx vertx, Settings settings, Database database, CheckReport report) {
    private static final String SUBJECT = "MySQL";
    private static final String TOO_OLD = "(5\\.|10\\.(\\d|10)\\.).*";

    /** Answers whether the server can be used. */
    Future<Boolean> run() {
        Future<MySqlFacts> server =
                MySqlFacts.read(database).onSuccess(this::judge).map(MySqlFacts::requireUsable);
        return report.attempt(SUBJECT, server)
                .compose(usable -> usable
                        ? report.attempt(SUBJECT, checkTables(server.result())).eventually(this::checkMirrors)
                        : succeededFuture(false));
    }

    private void judge(MySqlFacts facts) {
        report.ok(SUBJECT, facts.version() + (facts.isGalera() ? ", a Galera node," : "") + " answers");
        report.warnIf(
                facts.version().matches(TOO_OLD),
                SUBJECT,
                "Plaudit is tested on MySQL 8 and MariaDB 10.11 or newer. Upgrade it.");
        report.errorIf(facts.isReadOnly(), SUBJECT, "the server is read-only. Name the primary in mysql.url.");
        report.warnIf(
                !facts.syncsCommits() && !facts.isGalera(),
                SUBJECT,
                "a power cut can lose commits that Redis has already dropped. Set innodb_flush_log_at_trx_commit to 1.");
        report.warnIf(
                settings.mysql().sslMode() == MySqlSettings.SslMode.VERIFY_CA
                        && settings.mysql().caFile() == null,
                SUBJECT,
                "verify_ca accepts any host's certificate from any authority that the JVM trusts. Set mysql.caFile, or use"
                        + " verify_identity.");
    }

    private Future<?> checkTables(MySqlFacts facts) {
        return vertx.executeBlocking(() -> Migrations.pending(settings.mysql(), facts.isGalera()))
                .compose(pending -> checkPrivileges(!pending.isEmpty()).compose(checked -> checkFormat(pending)))
                .compose(checked -> database.probe(TableEngines::requireInnoDb));
    }

    private Future<?> checkPrivileges(boolean migrates) {
        return database.probe(session -> Privileges.lacking(session, migrates))
                .onSuccess(lacking -> report.errorIf(
                        !lacking.isEmpty(),
                        SUBJECT,
                        "the user lacks privileges. Run: GRANT %s ON `%s`.* TO ..."
                                .formatted(
                                        String.join(", ", lacking),
                                        settings.mysql().server().database())));
    }

    private Future<?> checkFormat(List<String> pending) {
        if (pending.contains("1")) {
            report.ok(SUBJECT, "the first start will create the tables");
            return succeededFuture();
        }
        report.warnIf(
                !pending.isEmpty(),
                SUBJECT,
                "the next start will upgrade the tables, and there is no way back. Take a backup first.");
        String wanted = Integer.toString(settings.partitions());
        return database.probe(session -> StateRows.get(session, StateRows.PARTITIONS))
                .map(fixed -> fixed.orElse(wanted))
                .onSuccess(fixed -> report.errorIf(
                        !fixed.equals(wanted),
                        SUBJECT,
                        "partitions was fixed at " + fixed + " when this database was first used. Set it back."));
    }

    private Future<Void> checkMirrors() {
        return Futures.sequentially(MirroredType.all(settings.types()), mirrored -> {
            String subject = "types." + mirrored.type() + ".mirror";
            return report.attempt(
                    subject,
                    database.probe(session ->
                                    MirrorRows.open(session, mirrored.table()).compose(MirrorRows::checkWritable))
                            .onSuccess(writable -> report.ok(subject, "its columns can be read and written")));
        });
    }
}
