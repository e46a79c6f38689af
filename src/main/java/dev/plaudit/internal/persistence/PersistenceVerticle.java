package dev.plaudit.internal.persistence;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.log.LogTail;
import dev.plaudit.internal.persistence.flush.Flusher;
import dev.plaudit.internal.persistence.flush.RecoveryReport;
import dev.plaudit.internal.persistence.fold.FoldScheduler;
import dev.plaudit.internal.persistence.fold.Folder;
import dev.plaudit.internal.persistence.fold.LogIndexer;
import dev.plaudit.internal.persistence.installation.Heartbeat;
import dev.plaudit.internal.persistence.mirror.MirrorAudit;
import dev.plaudit.internal.persistence.mirror.MirrorUpdater;
import dev.plaudit.internal.persistence.mirror.MirroredType;
import dev.plaudit.internal.persistence.upkeep.BlockNamer;
import dev.plaudit.internal.persistence.upkeep.CacheSweeper;
import dev.plaudit.internal.persistence.upkeep.EntryTrimmer;
import dev.plaudit.internal.persistence.upkeep.FilterBuilder;
import dev.plaudit.internal.persistence.upkeep.OldCacheSweeper;
import dev.plaudit.internal.persistence.upkeep.Retention;
import dev.plaudit.internal.persistence.verify.CacheAudit;
import dev.plaudit.internal.persistence.verify.Repairs;
import dev.plaudit.internal.persistence.verify.Verifier;
import dev.plaudit.internal.persistence.webhook.Webhooks;
import dev.plaudit.internal.redis.cache.EntryScanner;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.redis.journal.JournalReader;
import dev.plaudit.internal.request.AdminCommand.VerifyCommand;
import dev.plaudit.internal.request.bus.FlushTrigger;
import dev.plaudit.internal.request.bus.FoldTrigger;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.PeriodicTask;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.runtime.telemetry.EventLoopDelay;
import dev.plaudit.internal.types.TypeCatalog;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Everything that runs on a timer. */
public final class PersistenceVerticle extends VerticleBase {
    private static final Duration OFTEN = Duration.ofMillis(500);

    private static final Duration FLUSH_TIMEOUT = Duration.ofSeconds(10);

    private final Settings settings;
    private final Addresses addresses;
    private final NodeState node;
    /** Takes what the flush has committed to the fold. */
    private final LogTail log = new LogTail();

    private final List<Flusher> lanes = new ArrayList<>();
    private final List<PeriodicTask> tasks = new ArrayList<>();
    private Supplier<Future<?>> stopHeartbeat = Future::succeededFuture;
    private Supplier<Future<?>> stopWebhooks = Future::succeededFuture;

    public PersistenceVerticle(Settings settings, Addresses addresses, NodeState node) {
        this.settings = settings;
        this.addresses = addresses;
        this.node = node;
    }

    @Override
    public Future<?> start() {
        RedisStore redis = new RedisStore(vertx, settings, node);
        Journal journal = new Journal(redis);
        FlushTrigger flushTrigger = new FlushTrigger(vertx, addresses);
        Database background = pool("upkeep", 4);

        EventLoopDelay.watch(vertx, node.metrics().eventLoopDelay("persistence"));
        node.metrics().gauge("plaudit.backlog.limit.changes", "flush.maxBacklog", settings.flush()::maxBacklog);
        RecoveryReport recoveries = new RecoveryReport(background, node);
        startMonitor(journal, recoveries);
        startLanes(journal, new JournalReader(redis, new TypeCatalog(settings.types())), recoveries, flushTrigger);
        startSweeper(redis, background, flushTrigger);
        startFold();
        startRetention(background);
        every("blocks", BlockNamer.PERIOD, new BlockNamer(background)::step).runSoon();
        startMirrors();
        serveVerify(redis, background);
        return Future.all(startHeartbeat(redis), flushAll().compose(flushed -> startWebhooks()));
    }

    @Override
    public Future<?> stop() {
        return Future.join(node.shutdown().likeVerticles().allStopped(context), stopWebhooks.get())
                .compose(stopped -> {
                    tasks.forEach(PeriodicTask::stop);
                    return Future.join(stopHeartbeat.get(), flushAll());
                });
    }

    private void startMonitor(Journal journal, RecoveryReport recoveries) {
        StoreMonitor monitor =
                new StoreMonitor(journal, pool("monitor", 1), node, recoveries, settings.allPartitions());
        every("monitor", OFTEN, monitor::checkMySql);
        every("monitor", OFTEN, monitor::checkRedis);
    }

    /** The first beat is part of the start, so a copy of the tables is refused from the first request on, and no other node still writes to a type that only this one knows. */
    private Future<?> startHeartbeat(RedisStore redis) {
        Heartbeat started = new Heartbeat(redis, pool("heartbeat", 1), settings, node);
        every("heartbeat", Heartbeat.PERIOD, () -> started.beat().map(false));
        stopHeartbeat = started::stop;
        return started.beat()
                .compose(hasNewType -> hasNewType ? vertx.timer(2 * Heartbeat.PERIOD.toMillis()) : succeededFuture())
                .onFailure(node.failures().ofTask("heartbeat")::accept)
                .otherwiseEmpty();
    }

    private void startLanes(
            Journal journal, JournalReader reader, RecoveryReport recoveries, FlushTrigger flushTrigger) {
        int count = Math.min(settings.flush().lanes(), settings.partitions());
        for (List<Integer> partitions : settings.allPartitions().stream()
                .collect(Collectors.groupingBy(p -> p % count))
                .values()) {
            Flusher lane = new Flusher(journal, reader, pool("flush", 1), log, node, recoveries, partitions);
            lanes.add(lane);
            PeriodicTask flush = every("flush", settings.flush().interval(), lane::round);
            flushTrigger.onFlush(patience -> {
                lane.hurry(patience);
                flush.runSoon();
            });
        }
    }

    private void startSweeper(RedisStore redis, Database database, FlushTrigger flushTrigger) {
        UpkeepScripts upkeep = new UpkeepScripts(redis, settings.cache());
        FilterBuilder filters = new FilterBuilder(database, new EntryScanner(redis), upkeep, node.failures());
        flushTrigger.onFilter(filters::buildIfLacking);
        EntryTrimmer trimmer = new EntryTrimmer(new EntryScanner(redis), upkeep, filters, settings.cache());
        flushTrigger.onTrim(trimmer::trimSoon);
        Duration period = CacheSweeper.period(settings.cache());
        // Nothing can be forgotten until MySQL has it.
        every(
                "sweeper",
                period,
                () -> node.stores().mysqlOutage().isOngoing() ? succeededFuture(false) : trimmer.trimNext());
        OldCacheSweeper oldCache = new OldCacheSweeper(redis, database);
        every(
                        "sweeper",
                        Duration.ofMinutes(1),
                        () -> oldCache.sweepIfRequested(settings.allPartitions())
                                .map(false))
                .runSoon();
        every("sweeper", period, new CacheSweeper(redis, trimmer, settings, node)::sweep);
    }

    private void startFold() {
        Database database = pool("fold", 2);
        FoldScheduler scheduler = new FoldScheduler(database, new TypeCatalog(settings.types()), log);
        PeriodicTask fold = every("fold", FoldScheduler.TICK, scheduler::step);
        FoldTrigger trigger = new FoldTrigger(vertx, addresses);
        trigger.onBuild((type, part) -> {
            scheduler.build(type, part);
            fold.runSoon();
        });
        trigger.onFold(() -> {
            scheduler.hurry();
            fold.runSoon();
        });
        every("index", OFTEN, new LogIndexer(database, log)::step);
    }

    private void startRetention(Database database) {
        Retention retention = new Retention(database, settings.logRetention());
        every(
                "retention",
                Collections.min(
                        List.of(Duration.ofSeconds(10), settings.logRetention().dividedBy(2))),
                retention::purgeLog);
        settings.types().declared().forEach((name, type) -> {
            Duration lateWrites = type.lateWrites();
            if (lateWrites != null) {
                every("retention", Duration.ofMinutes(1), () -> retention.purgeStamps(name, lateWrites))
                        .runSoon();
            }
        });
    }

    /** Each has its own connection, so that one that waits for the application's locks holds up nothing else. */
    private void startMirrors() {
        for (MirroredType mirrored : MirroredType.all(settings.types())) {
            every("mirror", OFTEN, new MirrorUpdater(pool("mirror", 1), mirrored, node.metrics())::step);
        }
    }

    /** After the first flush, so that a new webhook gets no change from before the start. */
    private Future<?> startWebhooks() {
        if (settings.webhooks().isEmpty()) {
            return succeededFuture();
        }
        Webhooks webhooks = new Webhooks(vertx, pool("webhooks", 4), settings, node);
        stopWebhooks = webhooks::stop;
        return webhooks.start().onSuccess(started -> every("webhook", Webhooks.POLL, webhooks::poll));
    }

    private void serveVerify(RedisStore redis, Database database) {
        Verifier verifier = new Verifier(
                database,
                new CacheAudit(redis),
                new Repairs(redis, database, settings),
                new MirrorAudit(database, settings.types()),
                new Folder(database, new TypeCatalog(settings.types()), log),
                settings.partitions());
        Gateway.serve(vertx, addresses.persistenceVerticle(), call -> verifier.verify((VerifyCommand) call.request()));
    }

    /** Opens the partitions at the start, and empties the journals at the end. What it leaves stays safe in Redis. */
    private Future<?> flushAll() {
        Deadline deadline = Deadline.after(FLUSH_TIMEOUT);
        Future<?> flushed = Futures.each(
                        lanes,
                        lane -> Futures.repeat(() -> {
                            lane.hurry(Duration.ZERO);
                            return lane.round().map(more -> more && !deadline.hasPassed());
                        }))
                .otherwiseEmpty();
        return Futures.within(FLUSH_TIMEOUT, flushed, succeededFuture());
    }

    private PeriodicTask every(String name, Duration period, Supplier<Future<Boolean>> step) {
        PeriodicTask task =
                new PeriodicTask(vertx, period, step, node.failures().ofTask(name));
        tasks.add(task);
        return task;
    }

    /** Vert.x closes pools and connections with the verticle. */
    private Database pool(String name, int connections) {
        return new Database(vertx, settings.mysql(), node, name, connections);
    }
}
