package dev.plaudit.internal.auth;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.config.NamedKey;
import dev.plaudit.config.Permission;
import dev.plaudit.config.Types;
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
import dev.plaudit.internal.request.Rights;
import dev.plaudit.internal.runtime.status.MissingTypes;
import dev.plaudit.internal.value.PrivateReactions;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Who may do what, on every transport: the rights of one caller under the settings. {@link #check} comes first, so each
 * rule may take the action's permission for granted.
 */
public record Policy(Caller caller, Types types, MissingTypes missingTypes) implements Rights {

    /** What can be decided before a request is read. The action's own rule then judges what it asks for. */
    public void check(Permission needed) {
        if (!may(needed)) {
            throw caller.hasKey() ? Problem.forbidden("this needs a key that may " + needed.word()) : refusal();
        }
    }

    @Override
    public Requester requester() {
        Caller.Address address = caller.guestAddress();
        return caller.hasKey()
                ? Requester.BACKEND
                : new Requester(false, caller.scopes(), address == null ? null : address.subscriber());
    }

    @Override
    public WriteCommand write(WriteCommand command) {
        Problem refusal = refusalOf(command.write());
        if (refusal != null) {
            throw refusal;
        }
        return caller.hasKey() ? command : new WriteCommand(command.write(), WriteOrigin.END_USER, command.durable());
    }

    @Override
    public BatchCommand batch(BatchCommand command) {
        if (reachesAllTypes()) {
            return command;
        }
        require(caller.hasKey() || command.source() == null);
        List<Write> ops = command.ops().stream()
                .map(op -> {
                    Problem refusal = op instanceof Write.Refused ? null : refusalOf(op);
                    return refusal == null ? op : new Write.Refused(refusal);
                })
                .toList();
        return new BatchCommand(ops, command.source(), !caller.hasKey(), command.durable());
    }

    @Override
    public SummaryQuery summary(SummaryQuery query) {
        return require(mayViewAs(query.viewer()) && mayUse(query.resource().type()), query);
    }

    @Override
    public LookupQuery lookup(LookupQuery query) {
        Predicate<String> allowed = query.likers() == null ? this::mayUse : this::maySeeLikers;
        return require(mayViewAs(query.viewer()) && allOfType(query.resources(), allowed), query);
    }

    @Override
    public LikersQuery likers(LikersQuery query) {
        String type = query.resource().type();
        require(maySeeLikers(type));
        if (!caller.hasKey()
                && query.reaction() != null
                && PrivateReactions.of(types.get(type).privateReactions()).contains(query.reaction())) {
            throw Problem.forbidden(
                    "reaction is one of the type's privateReactions, so only a key may list who chose it");
        }
        return query;
    }

    @Override
    public UserQuery user(UserQuery query) {
        require(mayActAs(query.user()));
        return query.seeing(narrow(query.types()), caller.hasKey());
    }

    @Override
    public HistoryQuery history(HistoryQuery query) {
        require(mayActAs(query.user()));
        return query.withTypes(narrow(query.types()));
    }

    @Override
    public TopQuery top(TopQuery query) {
        return require(maySeeLikers(query.type()), query);
    }

    @Override
    public RankingQuery ranking(RankingQuery query) {
        return require(mayViewAs(query.viewer()) && maySeeLikers(query.type()), query);
    }

    @Override
    public ReceivedQuery received(ReceivedQuery query) {
        require(mayActAs(query.user()));
        List<String> types = narrow(query.types());
        return types == null
                ? query
                : query.withTypes(types.stream().filter(this::maySeeLikers).toList());
    }

    @Override
    public SeriesQuery series(SeriesQuery query) {
        return require(mayUse(query.resource().type()), query);
    }

    @Override
    public UserSeriesQuery userSeries(UserSeriesQuery query) {
        require(mayActAs(query.user()));
        return query.withTypes(narrow(query.types()));
    }

    @Override
    public EventsQuery events(EventsQuery query) {
        require(caller.hasKey());
        return query.withTypes(narrow(query.filter().types()));
    }

    @Override
    public ExportQuery export(ExportQuery query) {
        require(caller.hasKey());
        return query.withTypes(narrow(query.range().types()));
    }

    @Override
    public StatusQuery status(StatusQuery query) {
        return new StatusQuery(narrow(query.types()));
    }

    @Override
    public RemoveCommand remove(RemoveCommand command) {
        return require(mayUse(command.resource().type()), command);
    }

    @Override
    public MergeResourceCommand mergeResource(MergeResourceCommand command) {
        return require(mayUse(command.resource().type()), command);
    }

    @Override
    public AffinityQuery affinity(AffinityQuery query) {
        return query.withTypes(narrow(query.types()));
    }

    @Override
    public WarmCommand warm(WarmCommand command) {
        return require(command.top() > 0 ? reachesAllTypes() : allOfType(command.resources(), this::mayUse), command);
    }

    @Override
    public <R> R allTypes(R request) {
        return require(reachesAllTypes(), request);
    }

    /** Any key may learn what it may do. */
    public NamedKey ownKey() {
        NamedKey key = caller.key();
        if (key == null) {
            throw refusal();
        }
        return key;
    }

    public void checkBridge() {
        if (caller.category() != Caller.Category.KEY) {
            String detail = "a bridge needs the header authorization: Bearer, then an API key or a named key";
            throw caller.category() == Caller.Category.NOBODY
                    ? Problem.unauthorized(detail)
                    : Problem.forbidden(detail);
        }
    }

    /** Whether the bus's changes of that type are for this caller. */
    public boolean mayFollowChanges(String type) {
        return caller.hasKey() && may(Permission.READ) && mayUse(type);
    }

    /** A guest reaches every type with guests, so it takes a key that writes to them all to be spared the rate limit. */
    boolean mayMakeGuestsFreely() {
        return caller.hasKey()
                && may(Permission.WRITE)
                && types.declared().keySet().stream()
                        .allMatch(type -> mayUse(type) || !types.get(type).guests());
    }

    void checkNewGuest() {
        require(types.anyHasGuests() || (reachesAllTypes() && may(Permission.WRITE)));
    }

    /** A page must know how a declared type works before it has a token. */
    public void checkTypeSettings(String type) {
        require(
                caller.hasKey()
                        ? mayUse(type) && (types.declared().containsKey(type) || may(Permission.READ))
                        : isOpen(type));
    }

    public void checkWatching(List<Resource> resources) {
        check(Permission.READ);
        require(allOfType(resources, this::mayUse));
    }

    /** Watching a count is reading it with no viewer. */
    public boolean mayWatch(Resource resource) {
        return may(Permission.READ) && mayUse(resource.type());
    }

    /** Whether a socket may stay open without sending {@code auth}. */
    public boolean mayStayConnected() {
        return caller.category() != Caller.Category.NOBODY || anyTypeIsPublic();
    }

    private boolean may(Permission needed) {
        NamedKey key = caller.key();
        if (key != null) {
            return key.may().contains(needed);
        }
        return caller.user() != null
                ? needed == Permission.READ || needed == Permission.WRITE
                : needed == Permission.READ && anyTypeIsPublic();
    }

    private @Nullable Problem refusalOf(Write write) {
        if (!mayWrite(write)) {
            Resource resource = write.resource();
            return requireNonNullElse(
                    caller.user() == null || resource == null ? null : missingTypes.refusalToWrite(resource.type()),
                    refusal());
        }
        return !caller.hasKey() && write instanceof Write.OfUser own
                ? EndUserWrites.refusal(own, types.get(own.resource().type()))
                : null;
    }

    /** A profile belongs to no type, so any key that may write may set one. */
    private boolean mayWrite(Write write) {
        Resource resource = write.resource();
        if (resource != null && !mayUse(resource.type())) {
            return false;
        }
        if (caller.hasKey()) {
            return true;
        }
        if (write instanceof Write.Like like) {
            return like.owner() == null && like.likedAt() == null && mayActAs(like.user());
        }
        return write instanceof Write.Unlike unlike && mayActAs(unlike.user());
    }

    private boolean mayViewAs(@Nullable String viewer) {
        return viewer == null || mayActAs(viewer);
    }

    private boolean mayActAs(String user) {
        return caller.hasKey() || user.equals(caller.user());
    }

    boolean maySeeLikers(String type) {
        return mayUse(type)
                && (caller.hasKey() || (caller.user() != null && types.get(type).likers() == Types.Likers.PUBLIC));
    }

    private boolean mayUse(String type) {
        NamedKey key = caller.key();
        if (key != null) {
            return key.types() == null || key.types().contains(type);
        }
        return isOpen(type)
                && switch (caller.category()) {
                    case USER -> true;
                    case GUEST -> types.get(type).guests();
                    default -> types.get(type).publicReads();
                };
    }

    /** Whether the type exists for callers with no key. */
    private boolean isOpen(String type) {
        Types.Type declared = types.declared().get(type);
        return declared != null && declared.endUsers() != Types.EndUsers.NONE;
    }

    private boolean anyTypeIsPublic() {
        return types.declared().keySet().stream()
                .anyMatch(type -> isOpen(type) && types.get(type).publicReads());
    }

    private boolean reachesAllTypes() {
        NamedKey key = caller.key();
        return key != null && key.types() == null;
    }

    /** The types that were named, which must all be allowed, or else all that are. Null stands for every type. */
    private @Nullable List<String> narrow(@Nullable List<String> named) {
        if (named != null) {
            return require(named.stream().allMatch(this::mayUse), named);
        }
        NamedKey key = caller.key();
        return key != null
                ? key.types()
                : types.declared().keySet().stream().filter(this::mayUse).toList();
    }

    private static boolean allOfType(List<Resource> resources, Predicate<String> allowed) {
        for (Resource resource : resources) {
            if (!allowed.test(resource.type())) {
                return false;
            }
        }
        return true;
    }

    private <R> R require(boolean allowed, R request) {
        require(allowed);
        return request;
    }

    private void require(boolean allowed) {
        if (!allowed) {
            throw refusal();
        }
    }

    private Problem refusal() {
        NamedKey key = caller.key();
        if (key != null) {
            return Problem.forbidden(
                    key.types() == null
                            ? "this key may not do this"
                            : "this key reaches only these types: " + String.join(", ", key.types()));
        }
        if (caller.user() == null) {
            return Problem.unauthorized("this needs an API key or a token");
        }
        return Problem.forbidden("a token may only like, unlike and read as its own user, with no owner,"
                + " likedAt or source, on types that are declared"
                + (caller.category() == Caller.Category.GUEST ? " with guests" : "")
                + ", and see likers where they are public");
    }
}
