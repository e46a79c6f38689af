package dev.plaudit.persistence;

import dev.plaudit.mysql.CheckpointRows;
import dev.plaudit.mysql.Database;
import dev.plaudit.redis.Journal;
import dev.plaudit.redis.Marker;
import dev.plaudit.support.Health;
import dev.plaudit.support.Outage;
import io.vertx.core.Future;
import java.util.List;

/** Watches both stores, so that requests fail at once while one is away and the log says so only once. */
final class Monitor {

    private final Journal journal;
    private final Database database;
    private final Health health;
    private final List<Integer> partitions;
    private final Outage someShards = new Outage("Part of the Redis cluster");

    /** @param database its own, so that a busy pool is not taken for an outage */
    Monitor(Journal journal, Database database, Health health, List<Integer> partitions) {
        this.journal = journal;
        this.database = database;
        this.health = health;
        this.partitions = partitions;
    }

    Future<Boolean> checkMySql() {
        return Database.promptly(database.probe(CheckpointRows::all))
                .andThen(health.mysql()::record)
                .map(false);
    }

    Future<Boolean> checkRedis() {
        return journal.survey(partitions).map(survey -> {
            List<Marker> markers = survey.markers();
            health.redis().report(this, markers.isEmpty() ? survey.failure() : null);
            if (!markers.isEmpty()) {
                someShards.report(this, survey.failure());
                health.metrics().journal(survey.backlog(), survey.lagMillis(), partitions.size() - survey.open());
            }
            return false;
        });
    }
}
