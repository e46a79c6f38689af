package dev.plaudit.internal.request;

import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
import dev.plaudit.internal.request.Query.HistoryQuery;
import dev.plaudit.internal.request.Query.LikersQuery;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.request.Query.SummaryQuery;
import dev.plaudit.internal.request.Query.TopQuery;
import dev.plaudit.internal.request.Query.UserQuery;

/**
 * What one caller may ask for. Each rule returns as much of the request as the caller may have, or throws a 401 or a
 * 403. The {@code auth} package implements it.
 */
public interface Rights {
    WriteCommand write(WriteCommand command);

    /** An op that is not allowed is refused by itself, and fails no other. */
    BatchCommand batch(BatchCommand command);

    SummaryQuery summary(SummaryQuery query);

    LookupQuery lookup(LookupQuery query);

    LikersQuery likers(LikersQuery query);

    UserQuery user(UserQuery query);

    /** A history of all types is cut down to those that the caller may see. */
    HistoryQuery history(HistoryQuery query);

    TopQuery top(TopQuery query);

    /** For API keys and read keys. */
    <R> R anyKey(R request);

    /** For API keys alone. */
    <R> R admin(R request);
}
