package dev.plaudit.persistence;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.bus.Addresses;
import dev.plaudit.bus.Gateway;
import dev.plaudit.bus.Nudges;
import dev.plaudit.config.Settings;
import dev.plaudit.model.Command;
import dev.plaudit.mysql.Database;
import dev.plaudit.redis.Journal;
import dev.plaudit.redis.ReadScripts;
import dev.plaudit.redis.RedisStore;
import dev.plaudit.redis.UpkeepScripts;
import dev.plaudit.support.Chore;
import dev.plaudit.support.Deadline;
import dev.plaudit.support.Futures;
import dev.plaudit.support.Health;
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
    private static final Duration SELDOM = Duration.ofMinutes(10);
    private static final Duration FLUSH_PATIENCE = Duration.ofSeconds(10);

    private final Settings settings;
    private final Addresses addresses;
    private final Health health;
    private final List<Flusher> lanes = new ArrayList<>();
    private final List<Chore> chores = new ArrayList<>();

    public PersistenceVerticle(Settings settings, Addresses addresses, Health health) {
        this.settings = settings;
        this.addresses = addresses;
        this.health = health;
    }

    @Override
    public Future<?> start() {
        RedisStore redis = new RedisStore(vertx, settings, health);
        Journal journal = new Journal(redis);
        Nudges nudges = new Nudges(vertx, addresses);
        Database background = pool(4);

        startMonitor(journal);
        startLanes(journal, nudges);
        startSweeper(redis, background, nudges);
        startRetention(background);
        startMirrors();
        serveVerify(redis, journal, background);
        return flushAll();
    }

    @Override
    public Future<?> stop() {
        return health.likeVerticles().allStopped(context).compose(stopped -> {
            chores.forEach(Chore::stop);
            return flushAll();
        });
    }

    private void startMonitor(Journal journal) {
        Monitor monitor = new Monitor(journal, pool(1), health, settings.allPartitions());
        every(OFTEN, monitor::checkMySql);
        every(OFTEN, monitor::checkRedis);
    }

    private void startLanes(Journal journal, Nudges nudges) {
        int count = Math.min(settings.flush().lanes(), settings.partitions());
        for (List<Integer> partitions : settings.allPartitions().stream()
                .collect(Collectors.groupingBy(p -> p % count))
                .values()) {
            Flusher lane = new Flusher(journal, pool(1), health, partitions);
            lanes.add(lane);
            nudges.onFlush(every(settings.flush().interval(), lane::round)::runSoon);
        }
    }

    private void startSweeper(RedisStore redis, Database database, Nudges nudges) {
        UpkeepScripts upkeep = new UpkeepScripts(redis, settings.cache());
        FilterBuilder filters = new FilterBuilder(database, new ReadScripts(redis), upkeep);
        nudges.onFilter(filters::buildIfLacking);
        Sweeper sweeper = new Sweeper(upkeep, filters, settings);
        every(sweeper.period(), sweeper::sweep);
    }

    private void startRetention(Database database) {
        Retention retention = new Retention(database, settings.logRetention());
        every(
                Collections.min(
                        List.of(Duration.ofSeconds(10), settings.logRetention().dividedBy(2))),
                retention::purgeLog);
        every(SELDOM, retention::purgeHours).runSoon();
    }

    /** Each has its own connection, so that one that waits for the application's locks holds up nothing else. */
    private void startMirrors() {
        settings.types().declared().forEach((name, type) -> {
            if (type.mirror() != null) {
                every(OFTEN, new Mirror(pool(1), name, type.mirror())::step);
            }
        });
    }

    private void serveVerify(RedisStore redis, Journal journal, Database database) {
        Verifier verifier = new Verifier(
                database,
                new CacheAudit(new ReadScripts(redis), settings.partitions()),
                new Repairs(journal, database, settings),
                settings.partitions());
        Gateway.serve(vertx, addresses.persistenceVerticle(), request -> verifier.verify((Command.Verify) request));
    }

    /** Opens the partitions at the start, and empties the journals at the end. What it leaves stays safe in Redis. */
    private Future<?> flushAll() {
        Deadline deadline = Deadline.after(FLUSH_PATIENCE);
        Future<?> flushed = Futures.each(
                        lanes, lane -> Futures.repeat(() -> lane.round().map(more -> more && !deadline.hasPassed())))
                .otherwiseEmpty();
        return Futures.within(FLUSH_PATIENCE, flushed, succeededFuture());
    }

    private Chore every(Duration period, Supplier<Future<Boolean>> step) {
        Chore chore = new Chore(vertx, period, step);
        chores.add(chore);
        return chore;
    }

    /** Vert.x closes pools and connections with the verticle. */
    private Database pool(int connections) {
        return new Database(vertx, settings.mysql(), health, connections);
    }
}
