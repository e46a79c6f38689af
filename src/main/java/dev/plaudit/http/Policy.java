package dev.plaudit.http;

import static java.util.Objects.requireNonNull;

import dev.plaudit.config.Settings;
import dev.plaudit.config.Types;
import dev.plaudit.model.Command;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Query;
import dev.plaudit.model.Request;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Write;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Who may do what, for every transport. Whatever has no rule here is denied. */
final class Policy {
    private final Types types;
    private final boolean publicReads;

    Policy(Settings settings) {
        this.types = settings.types();
        this.publicReads = settings.auth().publicReads();
    }

    /** Answers with as much of the request as the caller may have, or throws. */
    Request admit(Caller caller, Request request) {
        if (caller.kind() == Caller.Kind.BACKEND) {
            return request;
        }
        if (caller.user() != null && request instanceof Command.Batch batch && batch.source() == null) {
            return new Command.Batch(
                    batch.ops().stream().map(op -> admit(caller, op)).toList(), null, batch.durable());
        }
        if (caller.user() != null && request instanceof Query.History history && history.types() == null) {
            List<String> reachable = types.declared().keySet().stream()
                    .filter(type -> reaches(caller, type))
                    .toList();
            return admit(caller, new Query.History(history.user(), reachable, history.paging(), history.fresh()));
        }
        require(
                caller,
                request instanceof Query query
                        ? mayRead(caller, query)
                        : request instanceof Command.Single single && mayWrite(caller, single.write()));
        return request;
    }

    void admitToMetrics(Caller caller) {
        require(caller, readsAll(caller));
    }

    void admitToBridge(Caller caller) {
        if (caller.kind() != Caller.Kind.BACKEND) {
            String detail = "a bridge needs the header authorization: Bearer, then an API key";
            throw caller.kind() == Caller.Kind.NOBODY ? Problem.unauthorized(detail) : Problem.forbidden(detail);
        }
    }

    void admitToGuests(Caller caller) {
        require(caller, caller.kind() == Caller.Kind.BACKEND || types.anyHasGuests());
    }

    /** A page must know how a declared type works before it has a token. */
    void admitToType(Caller caller, String type) {
        require(caller, readsAll(caller) || types.declared().containsKey(type));
    }

    /** Whether a socket is of any use to this caller. */
    boolean mayStay(Caller caller) {
        return publicReads || caller.kind() != Caller.Kind.NOBODY;
    }

    /** Watching a count is reading it. */
    boolean mayWatch(Caller caller, Resource resource) {
        return mayRead(caller, new Query.One(resource, null, false, true));
    }

    void admitToCounts(Caller caller, List<Resource> resources) {
        require(caller, resources.stream().allMatch(resource -> mayWatch(caller, resource)));
    }

    private Write admit(Caller caller, Write op) {
        return op instanceof Write.Refused || mayWrite(caller, op) ? op : new Write.Refused(refusal(caller));
    }

    private boolean mayWrite(Caller caller, Write write) {
        if (write instanceof Write.Like like) {
            return like.owner() == null
                    && like.likedAt() == null
                    && is(caller, like.user())
                    && reaches(caller, like.resource().type());
        }
        return write instanceof Write.Unlike unlike
                && is(caller, unlike.user())
                && reaches(caller, unlike.resource().type());
    }

    private boolean mayRead(Caller caller, Query query) {
        if (readsAll(caller)) {
            return true;
        }
        if (query instanceof Query.One one) {
            return mayView(caller, one.viewer())
                    && reaches(caller, one.resource().type());
        }
        if (query instanceof Query.Lookup lookup) {
            Predicate<String> allowed =
                    type -> lookup.likers() == null ? reaches(caller, type) : seesLikers(caller, type);
            return mayView(caller, lookup.viewer())
                    && lookup.resources().stream().map(Resource::type).allMatch(allowed);
        }
        if (query instanceof Query.History history) {
            return is(caller, history.user())
                    && requireNonNull(history.types()).stream().allMatch(type -> reaches(caller, type));
        }
        return (query instanceof Query.Likers likers
                        && seesLikers(caller, likers.resource().type()))
                || (query instanceof Query.Top top && seesLikers(caller, top.type()))
                || (query instanceof Query.User user && is(caller, user.user()));
    }

    private boolean mayView(Caller caller, @Nullable String viewer) {
        return viewer == null ? mayStay(caller) : is(caller, viewer);
    }

    private boolean seesLikers(Caller caller, String type) {
        return caller.user() != null && reaches(caller, type) && types.get(type).likers() == Types.Likers.PUBLIC;
    }

    private boolean reaches(Caller caller, String type) {
        return types.declared().containsKey(type)
                && (caller.kind() != Caller.Kind.GUEST || types.get(type).guests());
    }

    private static boolean readsAll(Caller caller) {
        return caller.kind() == Caller.Kind.BACKEND || caller.kind() == Caller.Kind.READER;
    }

    private static boolean is(Caller caller, String user) {
        return user.equals(caller.user());
    }

    private static void require(Caller caller, boolean allowed) {
        if (!allowed) {
            throw refusal(caller);
        }
    }

    private static Problem refusal(Caller caller) {
        return switch (caller.kind()) {
            case NOBODY -> Problem.unauthorized("this needs an API key or a token");
            case READER, BACKEND -> Problem.forbidden("a read key may only read");
            case USER, GUEST ->
                Problem.forbidden("a token may only like, unlike and read as its own user, with no owner,"
                        + " likedAt or source, on types that are declared"
                        + (caller.kind() == Caller.Kind.GUEST ? " with guests" : "")
                        + ", and see likers where they are public");
        };
    }
}
