package dev.plaudit.internal.persistence.verify;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.util.stream.Collectors.groupingBy;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.CheckpointRows;
import dev.plaudit.internal.mysql.audit.CountAudit;
import dev.plaudit.internal.mysql.audit.Finding;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.persistence.flush.FlushBatch;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.JournalReader;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Mends MySQL in small transactions. Each audits again under its locks, since what was found may be out of date. Only
 * a resource's own row closes a partition, and then only that resource's, for the time it takes to recount it.
 */
public final class Repairs {
    private static final long CHANGES_PER_READ = 5000;
    private static final int RESOURCES_PER_TRANSACTION = 32;

    private final Journal journal;
    private final JournalReader reader;
    private final Database database;
    private final Settings settings;

    public Repairs(RedisStore redis, Database database, Settings settings) {
        this.journal = new Journal(redis);
        this.reader = new JournalReader(redis, new TypeCatalog(settings.types()));
        this.database = database;
        this.settings = settings;
    }

    /**
     * @param findings all of one type, or all of sums
     * @param audit finds them again
     */
    Future<Void> mend(List<Finding> findings, Function<SqlSession, Future<List<Finding>>> audit) {
        List<List<Resource>> steps = findings.stream()
                .map(Finding::resource)
                .filter(Objects::nonNull)
                .distinct()
                .collect(groupingBy(resource -> resource.partition(settings.partitions())))
                .values()
                .stream()
                .flatMap(inPartition -> Futures.chunks(inPartition, RESOURCES_PER_TRANSACTION).stream())
                .toList();
        return Futures.sequentially(steps, this::mendResources)
                .compose(mended -> findings.stream().anyMatch(Finding::isOfSum) ? mendSums(audit) : succeededFuture());
    }

    /** The new epoch voids the partition's cache, whose entries may have been loaded from the damage. */
    private Future<Void> mendResources(List<Resource> resources) {
        List<Integer> partition = List.of(resources.get(0).partition(settings.partitions()));
        return database.write(session -> CheckpointRows.lock(session, partition)
                        .compose(locked -> close(session, locked.get(0)))
                        .compose(raised -> CountAudit.of(resources)
                                .run(session, settings.partitions())
                                .compose(audit -> apply(session, audit.findings(), finding -> !finding.isOfSum()))
                                .map(raised)))
                .compose(journal::open);
    }

    /** Redis holds no sums, so it is enough that the flush waits. */
    private Future<Void> mendSums(Function<SqlSession, Future<List<Finding>>> audit) {
        return database.write(session -> CheckpointRows.lock(session, settings.allPartitions())
                .compose(locked -> audit.apply(session))
                .compose(findings -> apply(session, findings, Finding::isOfSum)));
    }

    private static Future<Void> apply(SqlSession session, List<Finding> findings, Predicate<Finding> chosen) {
        return Futures.sequentially(
                findings.stream().filter(chosen).toList(),
                finding -> finding.mend().apply(session));
    }

    /** Fences the partition, flushes its journal, and answers with its new epoch's checkpoint. */
    private Future<Checkpoint> close(SqlSession session, Checkpoint locked) {
        return journal.fence(locked).compose(fenced -> drain(session, locked));
    }

    private Future<Checkpoint> drain(SqlSession session, Checkpoint from) {
        return FlushBatch.read(journal, reader, from, CHANGES_PER_READ).compose(batch -> switch (batch.step()) {
            case FLUSH -> FlushBatch.write(session, List.of(batch)).compose(written -> drain(session, batch.reached()));
            case STORE_EPOCH -> FlushBatch.write(session, List.of(batch)).map(batch.reached());
            default -> failedFuture(Marker.recovering());
        });
    }
}
