package dev.plaudit.internal.like;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.admin.AdminWork;
import dev.plaudit.internal.like.admin.Blocking;
import dev.plaudit.internal.like.admin.CacheWarmer;
import dev.plaudit.internal.like.admin.ResourceMerge;
import dev.plaudit.internal.like.admin.ResourceRemoval;
import dev.plaudit.internal.like.admin.UserErasure;
import dev.plaudit.internal.like.admin.UserMerge;
import dev.plaudit.internal.like.admin.WebhookSeeker;
import dev.plaudit.internal.like.backpressure.BacklogTracker;
import dev.plaudit.internal.like.cache.EntryCache;
import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.like.cache.StoredLikeLookup;
import dev.plaudit.internal.like.copy.CopyLoader;
import dev.plaudit.internal.like.copy.JournalPoller;
import dev.plaudit.internal.like.copy.NodeCopy;
import dev.plaudit.internal.like.copy.SummaryCopy;
import dev.plaudit.internal.like.copy.WatchedCounts;
import dev.plaudit.internal.like.read.FeedReader;
import dev.plaudit.internal.like.read.FirstLikerReader;
import dev.plaudit.internal.like.read.FriendFinder;
import dev.plaudit.internal.like.read.LikerLists;
import dev.plaudit.internal.like.read.ResourceAccess;
import dev.plaudit.internal.like.report.EventLog;
import dev.plaudit.internal.like.report.FoldBarrier;
import dev.plaudit.internal.like.report.FoldedTables;
import dev.plaudit.internal.like.report.Rankings;
import dev.plaudit.internal.like.report.ReceivedLists;
import dev.plaudit.internal.like.report.SeriesReports;
import dev.plaudit.internal.like.report.StatusReport;
import dev.plaudit.internal.like.report.SupportReports;
import dev.plaudit.internal.like.report.TopLists;
import dev.plaudit.internal.like.report.UserReports;
import dev.plaudit.internal.like.write.BlockList;
import dev.plaudit.internal.like.write.DailyLimits;
import dev.plaudit.internal.like.write.LikeWriter;
import dev.plaudit.internal.like.write.WriteEffects;
import dev.plaudit.internal.like.write.WriteHandler;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.cache.CommitScript;
import dev.plaudit.internal.redis.cache.EntryScanner;
import dev.plaudit.internal.redis.cache.RateLimits;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.request.bus.ChangePublisher;
import dev.plaudit.internal.request.bus.CountFeed;
import dev.plaudit.internal.request.bus.FlushTrigger;
import dev.plaudit.internal.request.bus.FoldTrigger;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.runtime.PeriodicTask;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Builds the parts of one like verticle, which are confined to its context. */
final class LikeParts {
    private static final Duration FOLLOW_PERIOD = Duration.ofMillis(100);
    private static final Duration BLOCKS_PERIOD = Duration.ofMillis(500);
    private static final Duration TRANSFERS_PERIOD = Duration.ofSeconds(10);

    private final Vertx vertx;
    private final Settings settings;
    private final NodeState node;
    private final Addresses addresses;
    private final Context context;
    private final List<Integer> partitions;
    private final TypeCatalog types;
    private final RedisStore redis;
    private final Journal journal;
    private final FlushTrigger trigger;
    private final ChangePublisher publisher;

    /** Likes have connections of their own, so that no slow list or admin call holds them up. */
    private final Database quick;

    private final Database lists;
    private final FlushBarrier barrier;
    private final EntryCache cache;
    private final List<PeriodicTask> tasks = new ArrayList<>();

    LikeParts(Vertx vertx, Settings settings, NodeState node, Addresses addresses) {
        this.vertx = vertx;
        this.settings = settings;
        this.node = node;
        this.addresses = addresses;
        this.context = vertx.getOrCreateContext();
        this.partitions = settings.allPartitions();
        this.types = new TypeCatalog(settings.types());
        this.redis = new RedisStore(vertx, settings, node);
        this.journal = new Journal(redis);
        this.trigger = new FlushTrigger(vertx, addresses);
        this.publisher = new ChangePublisher(vertx, types);
        this.quick = new Database(vertx, settings.mysql(), node, "likes", 6);
        this.lists = new Database(vertx, settings.mysql(), node, "lists", 6);
        this.barrier = new FlushBarrier(vertx, journal, quick, trigger, partitions, node.degraded());
        EntryLoader loader = new EntryLoader(redis, quick, barrier, settings.cache(), node);
        StoredLikeLookup storedLikes = new StoredLikeLookup(context, quick, settings.types(), trigger, node.metrics());
        this.cache = new EntryCache(new EntryReader(redis, loader, storedLikes, barrier), loader, storedLikes);
    }

    /** Once the last request has been answered. */
    void stop() {
        tasks.forEach(PeriodicTask::stop);
        publisher.publishNow();
    }

    /** @param counts leads to the sockets that this verticle serves */
    LikeHandlers handlers(CountFeed counts, NodeCopy copy) {
        BacklogTracker backlog = new BacklogTracker(vertx, journal, settings);
        every("backlog", BacklogTracker.POLL, backlog::poll);
        LikeWriter writer = writer(backlog);
        JournalPoller journals = new JournalPoller(context, redis, copy.follower());
        RateLimits limits = new RateLimits(redis);
        LikerLists likers = new LikerLists(cache, redis, barrier, lists, settings);
        FirstLikerReader firstLikers = new FirstLikerReader(likers, new FriendFinder(context, redis, cache.reader()));
        FeedReader feeds = new FeedReader(copy(copy, journals), cache.reader(), firstLikers, types);
        FoldBarrier fold = new FoldBarrier(vertx, lists, new FoldTrigger(vertx, addresses));
        FoldedTables folded = new FoldedTables(lists, barrier, fold, partitions, types);
        AdminWork work = new AdminWork(writer, barrier, lists, partitions);
        every("transfers", TRANSFERS_PERIOD, work::deliverAbandoned);
        Blocking blocking = new Blocking(work, lists, journal, partitions);
        EventLog log = new EventLog(vertx, lists, barrier, settings, node);
        return new LikeHandlers(
                new WriteHandler(writer, new DailyLimits(limits, settings), backlog, barrier, types),
                feeds,
                new ResourceAccess(feeds, quick),
                likers,
                watchedCounts(journals, counts),
                new UserReports(lists, barrier, settings),
                new SupportReports(lists, barrier, partitions, types),
                new StatusReport(journal, lists, settings, node),
                new TopLists(context, folded),
                new Rankings(folded),
                new ReceivedLists(folded),
                new SeriesReports(folded),
                new CacheWarmer(lists, cache.reader(), cache.loader(), trigger),
                log,
                new WebhookSeeker(lists, log, settings.webhooks()),
                new ResourceRemoval(work),
                new ResourceMerge(work),
                new UserMerge(work, blocking),
                new UserErasure(work, fold, lists, redis, settings),
                blocking,
                limits,
                new Gateway(vertx, addresses.persistenceVerticle()));
    }

    private LikeWriter writer(BacklogTracker backlog) {
        BlockList blocks = new BlockList(context, journal, quick, partitions);
        every("blocks", BLOCKS_PERIOD, blocks::refresh);
        WriteEffects effects = new WriteEffects(backlog, trigger, publisher, settings.cache());
        return new LikeWriter(
                redis, settings, new CommitScript(redis, settings.cache(), effects), cache, blocks, barrier, node);
    }

    private SummaryCopy copy(NodeCopy shared, JournalPoller journals) {
        CopyLoader loader = new CopyLoader(
                shared, journals, cache.reader(), new EntryScanner(redis), barrier, lists, node.failures());
        SummaryCopy copy = new SummaryCopy(shared, journals, loader, node.metrics());
        every("copy", FOLLOW_PERIOD, () -> copy.followIfInUse(FOLLOW_PERIOD.dividedBy(2)));

        return copy;
    }

    private WatchedCounts watchedCounts(JournalPoller journals, CountFeed counts) {
        WatchedCounts watched = new WatchedCounts(redis, journals, types, counts);
        every("live", FOLLOW_PERIOD, () -> watched.followIfWatched(FOLLOW_PERIOD.dividedBy(2)));
        return watched;
    }

    private void every(String name, Duration period, Supplier<Future<?>> step) {
        PeriodicTask task = new PeriodicTask(
                vertx, period, () -> step.get().map(false), node.failures().ofTask(name));
        tasks.add(task);
        task.runSoon();
    }
}
