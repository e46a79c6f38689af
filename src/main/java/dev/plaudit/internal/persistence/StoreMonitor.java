package dev.plaudit.internal.persistence;

import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.persistence.flush.RecoveryReport;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.runtime.status.Outage;
import io.vertx.core.Future;
import java.util.List;

/** Watches both stores, so that requests fail at once while one is away and the log says so only once. */
final class StoreMonitor {

    private final Journal journal;
    private final Database database;
    private final NodeState node;
    private final RecoveryReport recoveries;
    private final List<Integer> partitions;
    private final Outage someShards = new Outage("Part of the Redis cluster");

    /** @param database its own, so that a busy pool is not taken for an outage */
    StoreMonitor(
            Journal journal, Database database, NodeState node, RecoveryReport recoveries, List<Integer> partitions) {
        this.journal = journal;
        this.database = database;
        this.node = node;
        this.recoveries = recoveries;
        this.partitions = partitions;
    }

    Future<Boolean> checkMySql() {
        return database.ping().andThen(node.stores().mysqlOutage()::record).map(false);
    }

    Future<Boolean> checkRedis() {
        return journal.survey(partitions).map(survey -> {
            List<Marker> markers = survey.markers();
            markers.forEach(recoveries::saw);
            node.stores().redisOutage().report(this, markers.isEmpty() ? survey.failure() : null);
            if (!markers.isEmpty()) {
                someShards.report(this, survey.failure());
                node.metrics().journal(survey.backlog(), survey.lagMillis(), partitions.size() - survey.open());
            }
            return false;
        });
    }
}
