package dev.plaudit.internal.request;

import dev.plaudit.internal.request.AdminCommand.BlockCommand;
import dev.plaudit.internal.request.AdminCommand.EraseCommand;
import dev.plaudit.internal.request.AdminCommand.MergeCommand;
import dev.plaudit.internal.request.AdminCommand.MergeResourceCommand;
import dev.plaudit.internal.request.AdminCommand.ModerationCommand;
import dev.plaudit.internal.request.AdminCommand.RemoveCommand;
import dev.plaudit.internal.request.AdminCommand.UnblockCommand;
import dev.plaudit.internal.request.AdminCommand.VerifyCommand;
import dev.plaudit.internal.request.AdminCommand.WarmCommand;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.ChargeCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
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
import dev.plaudit.internal.runtime.Deadline;
import io.vertx.core.Future;

/** What answers each kind of request. The like verticle implements it. An answer is sent as its JSON. */
public interface Handlers {
    Future<?> write(WriteCommand command, Deadline deadline);

    Future<?> batch(BatchCommand command, Deadline deadline);

    Future<?> charge(ChargeCommand command, Deadline deadline);

    Future<?> summary(SummaryQuery query, Deadline deadline);

    Future<?> lookup(LookupQuery query, Deadline deadline);

    Future<?> likers(LikersQuery query, Deadline deadline);

    Future<?> user(UserQuery query, Deadline deadline);

    Future<?> history(HistoryQuery query, Deadline deadline);

    Future<?> top(TopQuery query, Deadline deadline);

    Future<?> ranking(RankingQuery query, Deadline deadline);

    Future<?> received(ReceivedQuery query, Deadline deadline);

    Future<?> series(SeriesQuery query, Deadline deadline);

    Future<?> userSeries(UserSeriesQuery query, Deadline deadline);

    Future<?> events(EventsQuery query, Deadline deadline);

    Future<?> export(ExportQuery query, Deadline deadline);

    Future<?> status(StatusQuery query, Deadline deadline);

    Future<?> remove(RemoveCommand command, Deadline deadline);

    Future<?> erase(EraseCommand command, Deadline deadline);

    Future<?> merge(MergeCommand command, Deadline deadline);

    Future<?> mergeResource(MergeResourceCommand command, Deadline deadline);

    Future<?> block(BlockCommand command, Deadline deadline);

    Future<?> unblock(UnblockCommand command, Deadline deadline);

    Future<?> moderation(ModerationCommand command, Deadline deadline);

    Future<?> warm(WarmCommand command, Deadline deadline);

    Future<?> verify(VerifyCommand command, Deadline deadline);

    /** Answers with a feed, and sends the changes of its resources to the sockets for the next seconds. */
    Future<?> watch(LookupQuery query, Deadline deadline);
}
