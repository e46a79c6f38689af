package dev.plaudit.like;

import dev.plaudit.bus.Nudges;
import dev.plaudit.config.Settings;
import dev.plaudit.model.Command;
import dev.plaudit.model.Query;
import dev.plaudit.model.Request;
import dev.plaudit.mysql.Database;
import dev.plaudit.redis.Journal;
import dev.plaudit.redis.OpsScript;
import dev.plaudit.redis.RateLimits;
import dev.plaudit.redis.ReadScripts;
import dev.plaudit.redis.RedisStore;
import dev.plaudit.redis.UpkeepScripts;
import dev.plaudit.support.Health;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;

/** Hands each request to the class that answers it. */
record Dispatcher(
        Writes writes,
        Feeds feeds,
        Reports reports,
        TopLists topLists,
        Log log,
        Removals removals,
        Erasure erasure,
        RateLimits limits) {

    /** All of one like verticle's parts, which are confined to its context. */
    static Dispatcher wire(
            Vertx vertx,
            Settings settings,
            Health health,
            RedisStore redis,
            OpsScript ops,
            Backlog backlog,
            Nudges nudges) {
        Context context = vertx.getOrCreateContext();
        List<Integer> partitions = settings.allPartitions();
        Journal journal = new Journal(redis);
        // Likes have connections of their own, so that no slow list or admin call holds them up.
        Database quick = new Database(vertx, settings.mysql(), health, 4);
        Database lists = new Database(vertx, settings.mysql(), health, 6);

        Barrier barrier = new Barrier(vertx, journal, quick, nudges, partitions);
        Loader loader = new Loader(redis, quick, barrier, settings.cache(), health.metrics());
        Facts facts = new Facts(context, quick, nudges, health.metrics());
        Entries entries = new Entries(redis, loader, facts, barrier);
        Decider decider = new Decider(redis, ops, entries, loader, facts, barrier);
        Removals removals = new Removals(decider, barrier, lists, partitions);
        return new Dispatcher(
                new Writes(decider, backlog, barrier, settings.types()),
                new Feeds(entries, new Likers(entries, new ReadScripts(redis), loader, barrier, lists, partitions)),
                new Reports(lists, barrier, journal, settings, health),
                new TopLists(context, lists, entries, loader, nudges),
                new Log(vertx, lists, barrier, partitions, health),
                removals,
                new Erasure(removals, barrier, lists, new UpkeepScripts(redis, settings.cache()), partitions),
                new RateLimits(redis));
    }

    Future<?> answer(Request request) {
        return request instanceof Query query ? read(query) : change((Command) request);
    }

    private Future<?> change(Command command) {
        if (command instanceof Command.Single single) return writes.single(single);
        if (command instanceof Command.Batch batch) return writes.batch(batch);
        if (command instanceof Command.Spend spend) return limits.spend(spend);
        if (command instanceof Command.Remove remove) return removals.remove(remove.resource());
        if (command instanceof Command.Merge merge) return removals.merge(merge);
        if (command instanceof Command.Erase erase) return erasure.erase(erase.user());
        return topLists.warm((Command.Warm) command);
    }

    private Future<?> read(Query query) {
        if (query instanceof Query.Lookup lookup) return feeds.lookup(lookup);
        if (query instanceof Query.One one) return feeds.one(one);
        if (query instanceof Query.Likers likers) return feeds.likers(likers);
        if (query instanceof Query.User user) return reports.user(user);
        if (query instanceof Query.History history) return reports.history(history);
        if (query instanceof Query.Export export) return reports.export(export);
        if (query instanceof Query.Top top) return topLists.top(top);
        if (query instanceof Query.Events events) return log.read(events);
        return reports.status();
    }
}
