package dev.plaudit.internal.request;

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
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.ChargeCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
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
import io.vertx.core.Future;

/** What answers each kind of request. The like verticle implements it. An answer is sent as its JSON. */
public interface Handlers {
    Future<?> write(WriteCommand command, CallContext context);

    Future<?> batch(BatchCommand command, CallContext context);

    Future<?> charge(ChargeCommand command, CallContext context);

    Future<?> access(AccessQuery query, CallContext context);

    Future<?> summary(SummaryQuery query, CallContext context);

    Future<?> lookup(LookupQuery query, CallContext context);

    Future<?> likers(LikersQuery query, CallContext context);

    Future<?> user(UserQuery query, CallContext context);

    Future<?> history(HistoryQuery query, CallContext context);

    Future<?> top(TopQuery query, CallContext context);

    Future<?> topOwners(TopQuery query, CallContext context);

    Future<?> ranking(RankingQuery query, CallContext context);

    Future<?> received(ReceivedQuery query, CallContext context);

    Future<?> series(SeriesQuery query, CallContext context);

    Future<?> userSeries(UserSeriesQuery query, CallContext context);

    Future<?> events(EventsQuery query, CallContext context);

    Future<?> export(ExportQuery query, CallContext context);

    Future<?> status(StatusQuery query, CallContext context);

    Future<?> remove(RemoveCommand command, CallContext context);

    Future<?> erase(EraseCommand command, CallContext context);

    Future<?> merge(MergeCommand command, CallContext context);

    Future<?> mergeResource(MergeResourceCommand command, CallContext context);

    Future<?> block(BlockCommand command, CallContext context);

    Future<?> unblock(UnblockCommand command, CallContext context);

    Future<?> blocks(BlocksQuery query, CallContext context);

    Future<?> affinity(AffinityQuery query, CallContext context);

    Future<?> moderation(ModerationCommand command, CallContext context);

    Future<?> seekWebhook(SeekCommand command, CallContext context);

    Future<?> warm(WarmCommand command, CallContext context);

    Future<?> verify(VerifyCommand command, CallContext context);

    /** Answers with a list of {@code CountFeed.WatchedCount}, and sends the changes of those resources to the sockets for the next seconds. */
    Future<?> watch(LookupQuery query, CallContext context);
}
