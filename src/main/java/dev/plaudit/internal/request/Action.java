package dev.plaudit.internal.request;

import static dev.plaudit.config.Permission.ADMIN;
import static dev.plaudit.config.Permission.METRICS;
import static dev.plaudit.config.Permission.READ;
import static dev.plaudit.config.Permission.WRITE;
import static dev.plaudit.internal.request.Route.PAGING;
import static dev.plaudit.internal.request.Route.RESOURCE;
import static dev.plaudit.internal.request.Route.delete;
import static dev.plaudit.internal.request.Route.get;
import static dev.plaudit.internal.request.Route.patch;
import static dev.plaudit.internal.request.Route.post;
import static dev.plaudit.internal.request.Route.put;

import dev.plaudit.config.Permission;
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
import dev.plaudit.internal.request.Command.WriteCommand;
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
import dev.plaudit.model.Problem;
import dev.plaudit.model.Word;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every action: its name on the bus, the permission that it needs, its REST route, how its request is parsed, the rule
 * that judges the parsed request, and what answers it. A row does not compile without all of them.
 */
@SuppressWarnings("ImmutableEnumChecker") // the functions hold no state
public enum Action implements Word {
    LIKE(
            WRITE,
            put(RESOURCE + "/likes/{user}", "durable"),
            WriteCommand.of(WriteParser::like),
            Rights::write,
            Handlers::write),
    UNLIKE(
            WRITE,
            delete(RESOURCE + "/likes/{user}", "at durable"),
            WriteCommand.of(WriteParser::unlike),
            Rights::write,
            Handlers::write),
    ADD_REACTION(
            WRITE,
            put(RESOURCE + "/likes/{user}/{reaction}", "durable"),
            WriteCommand.of(WriteParser::addReaction),
            Rights::write,
            Handlers::write),
    REMOVE_REACTION(
            WRITE,
            delete(RESOURCE + "/likes/{user}/{reaction}", "at durable"),
            WriteCommand.of(WriteParser::removeReaction),
            Rights::write,
            Handlers::write),
    SET(WRITE, patch(RESOURCE, "durable"), WriteCommand.of(WriteParser::set), Rights::write, Handlers::write),
    OWNER(
            WRITE,
            put(RESOURCE + "/owner", "durable"),
            WriteCommand.of(WriteParser::owner),
            Rights::write,
            Handlers::write),
    PROFILE(
            WRITE,
            put("/v1/users/{user}/profile", "durable"),
            WriteCommand.of(WriteParser::profile),
            Rights::write,
            Handlers::write),
    BATCH(WRITE, post("/v1/batch", "durable"), BatchCommand::from, Rights::batch, Handlers::batch),

    LIKED(READ, get(RESOURCE + "/likes/{user}", "fresh"), SummaryQuery::liked, Rights::summary, Handlers::summary),
    SUMMARY(READ, get(RESOURCE, "viewer fresh"), SummaryQuery::summary, Rights::summary, Handlers::summary),
    FEED(READ, get("/v1/resources/{type}", "id viewer fresh"), LookupQuery::feed, Rights::lookup, Handlers::lookup),
    LOOKUP(READ, post("/v1/lookup", "fresh"), LookupQuery::from, Rights::lookup, Handlers::lookup),
    LIKERS(READ, get(RESOURCE + "/likes", "reaction " + PAGING), LikersQuery::from, Rights::likers, Handlers::likers),
    USER(READ, get("/v1/users/{user}", "type fresh"), UserQuery::from, Rights::user, Handlers::user),
    HISTORY(
            READ,
            get("/v1/users/{user}/likes", "type reaction " + PAGING),
            HistoryQuery::from,
            Rights::history,
            Handlers::history),
    TOP(READ, get("/v1/top/{type}", "window by reaction limit fresh"), TopQuery::from, Rights::top, Handlers::top),
    TOP_OWNERS(
            READ,
            get("/v1/top/{type}/owners", "window by reaction limit fresh"),
            TopQuery::from,
            Rights::top,
            Handlers::topOwners),
    RANKING(
            READ,
            get("/v1/ranking/{type}", "parent owner by createdAfter viewer limit cursor fresh"),
            RankingQuery::from,
            Rights::ranking,
            Handlers::ranking),
    RECEIVED(
            READ,
            get("/v1/users/{user}/received", "type since limit cursor fresh"),
            ReceivedQuery::from,
            Rights::received,
            Handlers::received),
    SERIES(READ, get(RESOURCE + "/series", "from to step fresh"), SeriesQuery::from, Rights::series, Handlers::series),
    USER_SERIES(
            READ,
            get("/v1/users/{user}/series", "type from to step fresh"),
            UserSeriesQuery::from,
            Rights::userSeries,
            Handlers::userSeries),
    EVENTS(
            READ,
            get("/v1/events", "after limit wait type id user owner order fresh"),
            EventsQuery::from,
            Rights::events,
            Handlers::events),
    EXPORT(
            READ,
            get("/v1/export", "type user cursor limit fresh"),
            ExportQuery::from,
            Rights::export,
            Handlers::export),
    STATUS(METRICS, get("/v1/status", ""), fields -> new StatusQuery(null), Rights::status, Handlers::status),

    REMOVE(
            ADMIN,
            delete("/v1/admin/resources/{type}/{id}", "reaction durable"),
            RemoveCommand::from,
            Rights::remove,
            Handlers::remove),
    ERASE(ADMIN, delete("/v1/admin/users/{user}", "durable"), EraseCommand::from, Rights::allTypes, Handlers::erase),
    MERGE(
            ADMIN,
            post("/v1/admin/users/{user}/merge", "durable"),
            MergeCommand::from,
            Rights::allTypes,
            Handlers::merge),
    MERGE_RESOURCE(
            ADMIN,
            post("/v1/admin/resources/{type}/{id}/merge", "durable"),
            MergeResourceCommand::from,
            Rights::mergeResource,
            Handlers::mergeResource),
    BLOCK(ADMIN, put("/v1/admin/users/{user}/block", "durable"), BlockCommand::from, Rights::allTypes, Handlers::block),
    UNBLOCK(
            ADMIN,
            delete("/v1/admin/users/{user}/block", "durable"),
            UnblockCommand::from,
            Rights::allTypes,
            Handlers::unblock),
    BLOCKS(ADMIN, get("/v1/admin/blocks", "user limit cursor"), BlocksQuery::from, Rights::allTypes, Handlers::blocks),
    AFFINITY(
            ADMIN,
            get("/v1/admin/users/{user}/affinity", "type"),
            AffinityQuery::from,
            Rights::affinity,
            Handlers::affinity),
    MODERATION(
            ADMIN,
            post("/v1/admin/moderation", "durable"),
            ModerationCommand::from,
            Rights::allTypes,
            Handlers::moderation),
    SEEK_WEBHOOK(
            ADMIN,
            post("/v1/admin/webhooks/{name}/seek", ""),
            SeekCommand::from,
            Rights::allTypes,
            Handlers::seekWebhook),
    WARM(ADMIN, post("/v1/admin/warm", ""), WarmCommand::from, Rights::warm, Handlers::warm),
    VERIFY(ADMIN, post("/v1/admin/verify", ""), VerifyCommand::from, Rights::allTypes, Handlers::verify);

    private final Permission permission;
    private final String word = Pattern.compile("_(.)")
            .matcher(name().toLowerCase(Locale.ROOT))
            .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    private final Route route;
    private final BiFunction<Fields, Long, Call<?>> newCall;

    <R extends Request> Action(
            Permission permission,
            Route route,
            Function<Fields, R> parser,
            BiFunction<Rights, R, R> rule,
            Call.Handling<R> handling) {
        this.permission = permission;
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

    public Permission permission() {
        return permission;
    }

    /** In camel case, as {@code userSeries}. */
    @Override
    public String word() {
        return word;
    }

    public Route route() {
        return route;
    }

    /** @param arrivedNanos when the request arrived, by {@link System#nanoTime}; its deadline counts from then */
    public Call<?> parse(Fields fields, long arrivedNanos) {
        return newCall.apply(fields, arrivedNanos);
    }
}
