package dev.plaudit.internal.auth;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.NamedKey;
import dev.plaudit.config.Permission;
import dev.plaudit.config.Settings;
import dev.plaudit.internal.request.Action;
import dev.plaudit.internal.request.AdminLog;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Command;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.ChargeCommand;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.request.Handlers;
import dev.plaudit.internal.request.Request;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.value.RateCharge;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Problem;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one way from a caller to the like verticle, and back. It applies the policy, says what the rate limit is to charge,
 * and cuts the answer down.
 */
public record AuthorizedRequests(
        Settings settings, Credentials credentials, Gateway gateway, NodeState node, RefusalLog refusals) {

    public Policy policy(Caller caller) {
        return new Policy(caller, settings.types(), node.missingTypes());
    }

    /**
     * Throws a problem if the request is malformed or not allowed.
     *
     * @param arrivedNanos by {@link System#nanoTime}; the deadline counts from then
     */
    public Future<Object> ask(Caller caller, Action action, Fields fields, long arrivedNanos) {
        Policy policy = policy(caller);
        policy.check(action.permission());
        Call<?> call = action.parse(fields, arrivedNanos).allowedBy(policy);
        NamedKey key = caller.key();
        if (key != null && action.permission() == Permission.ADMIN) {
            AdminLog.record(action, "key " + key.name());
        }
        String user = caller.user();
        Future<Object> answer = gateway.ask(user == null ? call : chargedTo(user, call));
        if (action.permission() == Permission.WRITE) {
            answer = answer.andThen(outcome -> reportRefusedWrites(outcome, caller.guestAddress()));
        }
        return key != null ? answer : answer.map(new Disclosure(policy, call.request())::cut);
    }

    public Future<Credentials.Guest> newGuest(
            Caller caller, Caller.Address address, GuestRequest request, long arrivedNanos) {
        policy(caller).checkNewGuest();
        RateCharge charge = new RateCharge(
                "address " + address.subscriber(), 1, settings.auth().guestsPerMinute());
        boolean isFree =
                policy(caller).mayMakeGuestsFreely() && !settings.auth().isOpen();
        Future<?> paid = isFree
                ? succeededFuture()
                : gateway.ask(Call.trusted(new ChargeCommand(charge), Handlers::charge, arrivedNanos))
                        .andThen(outcome -> reportRefusedWrites(outcome, address));
        return paid.map(allowed -> credentials.newGuest(request.id()))
                .compose(guest -> request.ops().isEmpty()
                        ? succeededFuture(guest)
                        : writeAs(guest, isFree ? null : address, request, arrivedNanos));
    }

    /** @param address null for a backend's request, whose address is not the guest's */
    private Future<Credentials.Guest> writeAs(
            Credentials.Guest guest, Caller.@Nullable Address address, GuestRequest request, long arrivedNanos) {
        Caller caller = new Caller(Caller.Category.GUEST, null, guest.user(), null, Set.of(), address);
        return ask(caller, Action.BATCH, request.batchOf(guest.user()), arrivedNanos)
                .map(batch -> new Credentials.Guest(guest.user(), guest.token(), ((Answers.Results) batch).results()));
    }

    private void reportRefusedWrites(AsyncResult<Object> answer, Caller.@Nullable Address guestAddress) {
        if (answer.failed()) {
            reportRefusedWrite(Problem.of(answer.cause()), guestAddress);
        } else if (answer.result() instanceof Answers.Results batch) {
            for (Object result : batch.results()) {
                if (result instanceof Answers.Failure failure) {
                    reportRefusedWrite(failure.error(), guestAddress);
                }
            }
        }
    }

    private void reportRefusedWrite(Problem problem, Caller.@Nullable Address guestAddress) {
        node.degraded().refusedWrite(problem);
        if (problem.status() == 429 && guestAddress != null && guestAddress.mayBeProxy()) {
            refusals.report(RefusalLog.RefusalKind.SHARED_ADDRESS);
        }
    }

    private Call<?> chargedTo(String user, Call<?> call) {
        int writes = countWrites(call.request());
        int perMinute = settings.auth().writesPerMinute();
        if (writes > perMinute) {
            throw Problem.invalid("ops must be at most " + perMinute
                    + " items, all that auth.writesPerMinute allows an end user in a minute");
        }
        return writes == 0 ? call : call.charging(new RateCharge("user " + user, writes, perMinute));
    }

    private static int countWrites(Request request) {
        if (request instanceof BatchCommand batch) {
            return (int) batch.ops().stream()
                    .filter(op -> !(op instanceof Write.Refused))
                    .count();
        }
        return request instanceof Command ? 1 : 0;
    }
}
