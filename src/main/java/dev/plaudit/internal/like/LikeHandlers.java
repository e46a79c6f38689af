package dev.plaudit.internal.like;

import dev.plaudit.internal.like.admin.Blocking;
import dev.plaudit.internal.like.admin.CacheWarmer;
import dev.plaudit.internal.like.admin.ResourceMerge;
import dev.plaudit.internal.like.admin.ResourceRemoval;
import dev.plaudit.internal.like.admin.UserErasure;
import dev.plaudit.internal.like.admin.UserMerge;
import dev.plaudit.internal.like.admin.WebhookSeeker;
import dev.plaudit.internal.like.copy.WatchedCounts;
import dev.plaudit.internal.like.read.FeedReader;
import dev.plaudit.internal.like.read.LikerLists;
import dev.plaudit.internal.like.read.ResourceAccess;
import dev.plaudit.internal.like.report.EventLog;
import dev.plaudit.internal.like.report.Rankings;
import dev.plaudit.internal.like.report.ReceivedLists;
import dev.plaudit.internal.like.report.SeriesReports;
import dev.plaudit.internal.like.report.StatusReport;
import dev.plaudit.internal.like.report.SupportReports;
import dev.plaudit.internal.like.report.TopLists;
import dev.plaudit.internal.like.report.UserReports;
import dev.plaudit.internal.like.write.WriteHandler;
import dev.plaudit.internal.redis.cache.RateLimits;
import dev.plaudit.internal.request.AdminCommand.BlockCommand;
import dev.plaudit.internal.request.AdminCommand.EraseCommand;
import dev.plaudit.internal.request.AdminCommand.MergeCommand;
import dev.plaudit.internal.request.AdminCommand.MergeResourceCommand;
import dev.plaudit.internal.request.AdminCommand.ModerationCommand;
import dev.plaudit.internal.request.AdminCommand.RemoveCommand;
import dev.plaudit.internal.request.AdminCommand.SeekCommand;
import dev.plaudit.internal.request.AdminCommand.UnblockCommand;
import dev.plaudit.internal.request.AdminCommand.VerifyCommand;
import dev.plaudit.internal.request.AdminCommand.WarmCommand;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.CallContext;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.ChargeCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
import dev.plaudit.internal.request.Handlers;
import dev.plaudit.internal.request.Query.AccessQuery;
import dev.plaudit.internal.request.Query.AffinityQuery;
import dev.plaudit.internal.request.Query.BlocksQuery;
import dev.plaudit.internal.request.Query.EventsQuery;
import dev.plaudit.internal.request.Query.ExportQuery;
import dev.plaudit.internal.request.Query.HistoryQuery;
import dev.plaudit.internal.request.Query.LikersQuery;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.request.Query.StatusQuery;
import dev.plaudit.internal.request.Query.SummaryQuery;
import dev.plaudit.internal.request.Query.TopQuery;
import dev.plaudit.internal.request.Query.UserQuery;
import dev.plaudit.internal.request.ReportQuery.RankingQuery;
import dev.plaudit.internal.request.ReportQuery.ReceivedQuery;
import dev.plaudit.internal.request.ReportQuery.SeriesQuery;
import dev.plaudit.internal.request.ReportQuery.UserSeriesQuery;
import dev.plaudit.internal.request.bus.Gateway;
import io.vertx.core.Future;

/** Hands each request to the class that answers it. */
record LikeHandlers(
        WriteHandler writes,
        FeedReader feeds,
        ResourceAccess access,
        LikerLists likerLists,
        WatchedCounts watched,
        UserReports reports,
        SupportReports support,
        StatusReport status,
        TopLists topLists,
        Rankings rankings,
        ReceivedLists received,
        SeriesReports series,
        CacheWarmer warmer,
        EventLog log,
        WebhookSeeker seeker,
        ResourceRemoval removal,
        ResourceMerge resourceMerge,
        UserMerge userMerge,
        UserErasure erasure,
        Blocking blocking,
        RateLimits limits,
        Gateway persistence)
        implements Handlers {

    @Override
    public Future<?> write(WriteCommand command, CallContext context) {
        return writes.single(command, context);
    }

    @Override
    public Future<?> batch(BatchCommand command, CallContext context) {
        return writes.batch(command, context);
    }

    @Override
    public Future<?> charge(ChargeCommand command, CallContext context) {
        return limits.spend(command.charge());
    }

    @Override
    public Future<?> access(AccessQuery query, CallContext context) {
        return access.check(query.resource(), context);
    }

    @Override
    public Future<?> summary(SummaryQuery query, CallContext context) {
        return feeds.one(query, context);
    }

    @Override
    public Future<?> lookup(LookupQuery query, CallContext context) {
        return feeds.lookup(query, context);
    }

    @Override
    public Future<?> watch(LookupQuery query, CallContext context) {
        return watched.watch(query.resources())
                .compose(watching -> feeds.tallies(query.resources(), context.deadline()))
                .map(tallies -> watched.counts(query.resources(), tallies));
    }

    @Override
    public Future<?> likers(LikersQuery query, CallContext context) {
        return likerLists.page(query, context);
    }

    @Override
    public Future<?> user(UserQuery query, CallContext context) {
        return reports.user(query);
    }

    @Override
    public Future<?> history(HistoryQuery query, CallContext context) {
        return reports.history(query);
    }

    @Override
    public Future<?> top(TopQuery query, CallContext context) {
        return topLists.ofResources(query, context.requester());
    }

    @Override
    public Future<?> topOwners(TopQuery query, CallContext context) {
        return topLists.ofOwners(query);
    }

    @Override
    public Future<?> ranking(RankingQuery query, CallContext context) {
        return rankings.page(query, context.requester());
    }

    @Override
    public Future<?> received(ReceivedQuery query, CallContext context) {
        return received.page(query, context.requester());
    }

    @Override
    public Future<?> series(SeriesQuery query, CallContext context) {
        return series.ofResource(query);
    }

    @Override
    public Future<?> userSeries(UserSeriesQuery query, CallContext context) {
        return series.ofOwner(query);
    }

    @Override
    public Future<?> events(EventsQuery query, CallContext context) {
        return log.read(query);
    }

    @Override
    public Future<?> export(ExportQuery query, CallContext context) {
        return reports.export(query);
    }

    @Override
    public Future<?> status(StatusQuery query, CallContext context) {
        return status.read(query);
    }

    @Override
    public Future<?> remove(RemoveCommand command, CallContext context) {
        return removal.remove(command.resource(), command.reaction());
    }

    @Override
    public Future<?> erase(EraseCommand command, CallContext context) {
        return erasure.erase(command.user());
    }

    @Override
    public Future<?> merge(MergeCommand command, CallContext context) {
        return userMerge.merge(command.user(), command.into());
    }

    @Override
    public Future<?> mergeResource(MergeResourceCommand command, CallContext context) {
        return resourceMerge.merge(command.resource(), command.into());
    }

    @Override
    public Future<?> block(BlockCommand command, CallContext context) {
        return blocking.block(command.user(), command.hide());
    }

    @Override
    public Future<?> unblock(UnblockCommand command, CallContext context) {
        return blocking.unblock(command.user());
    }

    @Override
    public Future<?> blocks(BlocksQuery query, CallContext context) {
        return support.blocks(query);
    }

    @Override
    public Future<?> affinity(AffinityQuery query, CallContext context) {
        return support.affinity(query);
    }

    @Override
    public Future<?> moderation(ModerationCommand command, CallContext context) {
        return blocking.importModeration(command.hidden(), command.blocks());
    }

    @Override
    public Future<?> seekWebhook(SeekCommand command, CallContext context) {
        return seeker.seek(command.webhook(), command.after());
    }

    @Override
    public Future<?> warm(WarmCommand command, CallContext context) {
        return warmer.warm(command);
    }

    @Override
    public Future<?> verify(VerifyCommand command, CallContext context) {
        return persistence.ask(Call.trusted(command, Handlers::verify));
    }
}
