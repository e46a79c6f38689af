package dev.plaudit.internal.like;

import dev.plaudit.bus.Addresses;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.like.admin.CacheWarmer;
import dev.plaudit.internal.like.admin.Removals;
import dev.plaudit.internal.like.admin.UserErasure;
import dev.plaudit.internal.like.backpressure.BacklogTracker;
import dev.plaudit.internal.like.cache.EntryLoader;
import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.cache.FlushBarrier;
import dev.plaudit.internal.like.cache.StoredLikeLookup;
import dev.plaudit.internal.like.read.FeedReader;
import dev.plaudit.internal.like.read.LikerLists;
import dev.plaudit.internal.like.report.EventLog;
import dev.plaudit.internal.like.report.FoldBarrier;
import dev.plaudit.internal.like.report.TopLists;
import dev.plaudit.internal.like.report.UserReports;
import dev.plaudit.internal.like.write.LikeWriter;
import dev.plaudit.internal.like.write.WriteHandler;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.redis.cache.RateLimits;
import dev.plaudit.internal.redis.cache.ReadScripts;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.redis.cache.WriteScript;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.journal.Journal;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.ChargeCommand;
import dev.plaudit.internal.request.Command.EraseCommand;
import dev.plaudit.internal.request.Command.MergeCommand;
import dev.plaudit.internal.request.Command.RemoveCommand;
import dev.plaudit.internal.request.Command.VerifyCommand;
import dev.plaudit.internal.request.Command.WarmCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
import dev.plaudit.internal.request.Handlers;
import dev.plaudit.internal.request.Query.EventsQuery;
import dev.plaudit.internal.request.Query.ExportQuery;
import dev.plaudit.internal.request.Query.HistoryQuery;
import dev.plaudit.internal.request.Query.LikersQuery;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.request.Query.StatusQuery;
import dev.plaudit.internal.request.Query.SummaryQuery;
import dev.plaudit.internal.request.Query.TopQuery;
import dev.plaudit.internal.request.Query.UserQuery;
import dev.plaudit.internal.request.bus.FlushTrigger;
import dev.plaudit.internal.request.bus.FoldTrigger;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;

/** Hands each request to the class that answers it. */
record LikeHandlers(
        WriteHandler writes,
        FeedReader feeds,
        UserReports reports,
        TopLists topLists,
        CacheWarmer warmer,
        EventLog log,
        Removals removals,
        UserErasure erasure,
        RateLimits limits,
        Gateway persistence)
        implements Handlers {

    /** All of one like verticle's parts, which are confined to its context. */
    static LikeHandlers wire(
            Vertx vertx,
            Settings settings,
            NodeState node,
            RedisStore redis,
            WriteScript ops,
            BacklogTracker backlog,
            Addresses addresses) {
        FlushTrigger flushTrigger = new FlushTrigger(vertx, addresses);
        Context context = vertx.getOrCreateContext();
        List<Integer> partitions = settings.allPartitions();
        Journal journal = new Journal(redis);
        // Likes have connections of their own, so that no slow list or admin call holds them up.
        Database quick = new Database(vertx, settings.mysql(), node, 4);
        Database lists = new Database(vertx, settings.mysql(), node, 6);

        FlushBarrier barrier = new FlushBarrier(vertx, journal, quick, flushTrigger, partitions);
        FoldBarrier fold = new FoldBarrier(vertx, lists, new FoldTrigger(vertx, addresses));
        EntryLoader loader = new EntryLoader(redis, quick, barrier, settings.cache(), node.metrics());
        StoredLikeLookup facts = new StoredLikeLookup(context, quick, flushTrigger, node.metrics());
        EntryReader entries = new EntryReader(redis, loader, facts, barrier);
        LikeWriter decider = new LikeWriter(redis, ops, entries, loader, facts, barrier);
        Removals removals = new Removals(decider, barrier, lists, partitions);
        return new LikeHandlers(
                new WriteHandler(decider, backlog, barrier, settings.types()),
                new FeedReader(
                        entries, new LikerLists(entries, new ReadScripts(redis), loader, barrier, lists, partitions)),
                new UserReports(lists, barrier, journal, settings, node),
                new TopLists(context, lists, new TypeCatalog(settings.types())),
                new CacheWarmer(lists, entries, loader, flushTrigger),
                new EventLog(vertx, lists, barrier, settings, node),
                removals,
                new UserErasure(removals, barrier, fold, lists, new UpkeepScripts(redis, settings.cache()), partitions),
                new RateLimits(redis),
                new Gateway(vertx, addresses.persistenceVerticle()));
    }

    @Override
    public Future<?> write(WriteCommand command, Deadline deadline) {
        return writes.single(command);
    }

    @Override
    public Future<?> batch(BatchCommand command, Deadline deadline) {
        return writes.batch(command);
    }

    @Override
    public Future<?> charge(ChargeCommand command, Deadline deadline) {
        return limits.spend(command.charge());
    }

    @Override
    public Future<?> summary(SummaryQuery query, Deadline deadline) {
        return feeds.one(query);
    }

    @Override
    public Future<?> lookup(LookupQuery query, Deadline deadline) {
        return feeds.lookup(query);
    }

    @Override
    public Future<?> likers(LikersQuery query, Deadline deadline) {
        return feeds.likers(query);
    }

    @Override
    public Future<?> user(UserQuery query, Deadline deadline) {
        return reports.user(query);
    }

    @Override
    public Future<?> history(HistoryQuery query, Deadline deadline) {
        return reports.history(query);
    }

    @Override
    public Future<?> top(TopQuery query, Deadline deadline) {
        return topLists.top(query);
    }

    @Override
    public Future<?> events(EventsQuery query, Deadline deadline) {
        return log.read(query);
    }

    @Override
    public Future<?> export(ExportQuery query, Deadline deadline) {
        return reports.export(query);
    }

    @Override
    public Future<?> status(StatusQuery query, Deadline deadline) {
        return reports.status(query);
    }

    @Override
    public Future<?> remove(RemoveCommand command, Deadline deadline) {
        return removals.remove(command.resource());
    }

    @Override
    public Future<?> erase(EraseCommand command, Deadline deadline) {
        return erasure.erase(command.user());
    }

    @Override
    public Future<?> merge(MergeCommand command, Deadline deadline) {
        return removals.merge(command);
    }

    @Override
    public Future<?> warm(WarmCommand command, Deadline deadline) {
        return warmer.warm(command);
    }

    @Override
    public Future<?> verify(VerifyCommand command, Deadline deadline) {
        return persistence.ask(Call.trusted(command, Handlers::verify));
    }
}
