package dev.plaudit.internal.request;

import dev.plaudit.internal.request.AdminCommand.MergeResourceCommand;
import dev.plaudit.internal.request.AdminCommand.RemoveCommand;
import dev.plaudit.internal.request.AdminCommand.WarmCommand;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
import dev.plaudit.internal.request.Query.AffinityQuery;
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
import dev.plaudit.internal.value.Requester;

/**
 * What one caller may ask for, once it has the action's permission. Each rule returns as much of the request as the
 * caller may have, so one that spans types is cut down to the caller's own, or it throws a 401 or a 403. The {@code auth}
 * package implements it.
 */
public interface Rights {
    /** For what can be decided only once the resource has been read. */
    Requester requester();

    WriteCommand write(WriteCommand command);

    /** An op that is not allowed is refused by itself, and fails no other. */
    BatchCommand batch(BatchCommand command);

    SummaryQuery summary(SummaryQuery query);

    LookupQuery lookup(LookupQuery query);

    LikersQuery likers(LikersQuery query);

    UserQuery user(UserQuery query);

    HistoryQuery history(HistoryQuery query);

    TopQuery top(TopQuery query);

    RankingQuery ranking(RankingQuery query);

    /** Cut down to the types whose likers the caller may see. */
    ReceivedQuery received(ReceivedQuery query);

    SeriesQuery series(SeriesQuery query);

    /** A series of all types is cut down to those that the caller may see. */
    UserSeriesQuery userSeries(UserSeriesQuery query);

    EventsQuery events(EventsQuery query);

    ExportQuery export(ExportQuery query);

    StatusQuery status(StatusQuery query);

    RemoveCommand remove(RemoveCommand command);

    MergeResourceCommand mergeResource(MergeResourceCommand command);

    AffinityQuery affinity(AffinityQuery query);

    WarmCommand warm(WarmCommand command);

    /** For what spans types and cannot be cut down to some. It takes a key that reaches them all. */
    <R> R allTypes(R request);
}
