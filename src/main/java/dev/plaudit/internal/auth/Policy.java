package dev.plaudit.internal.auth;

import dev.plaudit.config.Permission;
import dev.plaudit.config.Types;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.WriteCommand;
import dev.plaudit.internal.request.Query.HistoryQuery;
import dev.plaudit.internal.request.Query.LikersQuery;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.request.Query.SummaryQuery;
import dev.plaudit.internal.request.Query.TopQuery;
import dev.plaudit.internal.request.Query.UserQuery;
import dev.plaudit.internal.request.Rights;
import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Who may do what, on every transport: the rights of one caller under the settings. */
public record Policy(Caller caller, Types types, boolean publicReads) implements Rights {

    @Override
    public WriteCommand write(WriteCommand command) {
        return require(isBackend() || mayWrite(command.write()), command);
    }

    @Override
    public BatchCommand batch(BatchCommand command) {
        if (isBackend()) {
            return command;
        }
        require(caller.user() != null && command.source() == null);
        List<Write> ops = command.ops().stream()
                .map(op -> op instanceof Write.Refused || mayWrite(op) ? op : new Write.Refused(refusal()))
                .toList();
        return new BatchCommand(ops, null, command.durable());
    }

    @Override
    public SummaryQuery summary(SummaryQuery query) {
        return require(
                hasKey()
                        || (mayViewAs(query.viewer()) && mayUse(query.resource().type())),
                query);
    }

    @Override
    public LookupQuery lookup(LookupQuery query) {
        Predicate<String> allowed = query.likers() == null ? this::mayUse : this::maySeeLikers;
        return require(
                hasKey()
                        || (mayViewAs(query.viewer())
                                && query.resources().stream()
                                        .map(Resource::type)
                                        .allMatch(allowed)),
                query);
    }

    @Override
    public LikersQuery likers(LikersQuery query) {
        return require(hasKey() || maySeeLikers(query.resource().type()), query);
    }

    @Override
    public UserQuery user(UserQuery query) {
        return require(hasKey() || is(query.user()), query);
    }

    @Override
    public HistoryQuery history(HistoryQuery query) {
        if (hasKey()) {
            return query;
        }
        List<String> wanted = query.types() != null
                ? query.types()
                : types.declared().keySet().stream().filter(this::mayUse).toList();
        require(is(query.user()) && wanted.stream().allMatch(this::mayUse));
        return new HistoryQuery(query.user(), wanted, query.reaction(), query.paging(), query.fresh());
    }

    @Override
    public TopQuery top(TopQuery query) {
        return require(hasKey() || maySeeLikers(query.type()), query);
    }

    @Override
    public <R> R anyKey(R request) {
        return require(hasKey(), request);
    }

    @Override
    public <R> R admin(R request) {
        return require(isBackend(), request);
    }

    /** What can be decided before a request is read. The action's own rule then judges what it asks for. */
    public void check(Permission needed) {
        require(
                switch (caller.role()) {
                    case BACKEND -> true;
                    case READER -> needed == Permission.READ || needed == Permission.METRICS;
                    case USER, GUEST -> needed == Permission.READ || needed == Permission.WRITE;
                    case NOBODY -> needed == Permission.READ && publicReads;
                });
    }

    public void checkBridge() {
        if (!isBackend()) {
            String detail = "a bridge needs the header authorization: Bearer, then an API key";
            throw caller.role() == Caller.Role.NOBODY ? Problem.unauthorized(detail) : Problem.forbidden(detail);
        }
    }

    void checkNewGuest() {
        require(isBackend() || types.anyHasGuests());
    }

    /** A page must know how a declared type works before it has a token. */
    public void checkTypeSettings(String type) {
        require(hasKey() || types.declared().containsKey(type));
    }

    public void checkWatching(List<Resource> resources) {
        require(resources.stream().allMatch(this::mayWatch));
    }

    /** Watching a count is reading it with no viewer. */
    public boolean mayWatch(Resource resource) {
        return hasKey() || (mayReadCounts() && mayUse(resource.type()));
    }

    public boolean mayReadCounts() {
        return publicReads || caller.role() != Caller.Role.NOBODY;
    }

    private boolean mayWrite(Write write) {
        if (write instanceof Write.Like like) {
            return like.owner() == null
                    && like.likedAt() == null
                    && is(like.user())
                    && mayUse(like.resource().type());
        }
        return write instanceof Write.Unlike unlike
                && is(unlike.user())
                && mayUse(unlike.resource().type());
    }

    private boolean mayViewAs(@Nullable String viewer) {
        return viewer == null ? mayReadCounts() : is(viewer);
    }

    private boolean maySeeLikers(String type) {
        return caller.user() != null && mayUse(type) && types.get(type).likers() == Types.Likers.PUBLIC;
    }

    private boolean mayUse(String type) {
        return types.declared().containsKey(type)
                && (caller.role() != Caller.Role.GUEST || types.get(type).guests());
    }

    private boolean isBackend() {
        return caller.role() == Caller.Role.BACKEND;
    }

    private boolean hasKey() {
        return caller.hasKey();
    }

    private boolean is(String user) {
        return user.equals(caller.user());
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
        return switch (caller.role()) {
            case NOBODY -> Problem.unauthorized("this needs an API key or a token");
            case READER, BACKEND -> Problem.forbidden("a read key may only read");
            case USER, GUEST ->
                Problem.forbidden("a token may only like, unlike and read as its own user, with no owner,"
                        + " likedAt or source, on types that are declared"
                        + (caller.role() == Caller.Role.GUEST ? " with guests" : "")
                        + ", and see likers where they are public");
        };
    }
}
