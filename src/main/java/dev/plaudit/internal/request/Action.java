package dev.plaudit.internal.request;

import static dev.plaudit.internal.request.Route.PAGING;
import static dev.plaudit.internal.request.Route.RESOURCE;
import static dev.plaudit.internal.request.Route.delete;
import static dev.plaudit.internal.request.Route.get;
import static dev.plaudit.internal.request.Route.post;
import static dev.plaudit.internal.request.Route.put;

import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.EraseCommand;
import dev.plaudit.internal.request.Command.MergeCommand;
import dev.plaudit.internal.request.Command.RemoveCommand;
import dev.plaudit.internal.request.Command.VerifyCommand;
import dev.plaudit.internal.request.Command.WarmCommand;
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
import dev.plaudit.model.Problem;
import dev.plaudit.model.Word;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every action: its name on the bus, its REST route, how its request is parsed, who may ask for it, and what answers
 * it. A row does not compile without all of them.
 */
@SuppressWarnings("ImmutableEnumChecker") // the functions hold no state
public enum Action implements Word {
    LIKE(
            put(RESOURCE + "/likes/{user}", "durable"),
            WriteCommand.of(WriteParser::like),
            Rights::write,
            Handlers::write),
    UNLIKE(
            delete(RESOURCE + "/likes/{user}", "durable"),
            WriteCommand.of(WriteParser::unlike),
            Rights::write,
            Handlers::write),
    OWNER(put(RESOURCE + "/owner", "durable"), WriteCommand.of(WriteParser::owner), Rights::write, Handlers::write),
    PROFILE(
            put("/v1/users/{user}/profile", "durable"),
            WriteCommand.of(WriteParser::profile),
            Rights::write,
            Handlers::write),
    BATCH(post("/v1/batch", "durable"), BatchCommand::from, Rights::batch, Handlers::batch),

    LIKED(get(RESOURCE + "/likes/{user}", "fresh"), SummaryQuery::liked, Rights::summary, Handlers::summary),
    SUMMARY(get(RESOURCE, "viewer fresh"), SummaryQuery::summary, Rights::summary, Handlers::summary),
    FEED(get("/v1/resources/{type}", "id viewer fresh"), LookupQuery::feed, Rights::lookup, Handlers::lookup),
    LOOKUP(post("/v1/lookup", "fresh"), LookupQuery::from, Rights::lookup, Handlers::lookup),
    LIKERS(get(RESOURCE + "/likes", PAGING), LikersQuery::from, Rights::likers, Handlers::likers),
    USER(get("/v1/users/{user}", "fresh"), UserQuery::from, Rights::user, Handlers::user),
    HISTORY(get("/v1/users/{user}/likes", "type " + PAGING), HistoryQuery::from, Rights::history, Handlers::history),
    TOP(get("/v1/top/{type}", "window limit fresh"), TopQuery::from, Rights::top, Handlers::top),
    EVENTS(
            get("/v1/events", "after limit wait type id user fresh"),
            EventsQuery::from,
            Rights::anyKey,
            Handlers::events),
    EXPORT(get("/v1/export", "type user cursor limit fresh"), ExportQuery::from, Rights::anyKey, Handlers::export),
    STATUS(get("/v1/status", ""), fields -> new StatusQuery(), Rights::anyKey, Handlers::status),

    REMOVE(delete("/v1/admin/resources/{type}/{id}", "durable"), RemoveCommand::from, Rights::admin, Handlers::remove),
    ERASE(delete("/v1/admin/users/{user}", "durable"), EraseCommand::from, Rights::admin, Handlers::erase),
    MERGE(post("/v1/admin/users/{user}/merge", "durable"), MergeCommand::from, Rights::admin, Handlers::merge),
    WARM(post("/v1/admin/warm", ""), WarmCommand::from, Rights::admin, Handlers::warm),
    VERIFY(post("/v1/admin/verify", ""), VerifyCommand::from, Rights::admin, Handlers::verify);

    private final Route route;
    private final BiFunction<Fields, Long, Call<?>> newCall;

    <R extends Request> Action(
            Route route, Function<Fields, R> parser, BiFunction<Rights, R, R> rule, Call.Handling<R> handling) {
        this.route = route;
        this.newCall = (fields, arrivedNanos) -> Call.of(fields.parse(parser), rule, handling, arrivedNanos);
    }

    public static Action named(@Nullable String word) {
        List<String> words = Stream.of(values()).map(Action::word).toList();
        if (word == null || !words.contains(word)) {
            throw Problem.invalid("action must be one of " + String.join(", ", words));
        }
        return values()[words.indexOf(word)];
    }

    public Route route() {
        return route;
    }

    /** @param arrivedNanos when the request arrived, by {@link System#nanoTime}; its deadline counts from then */
    public Call<?> parse(Fields fields, long arrivedNanos) {
        return newCall.apply(fields, arrivedNanos);
    }
}
