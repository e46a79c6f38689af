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
import dev.plaudit.internal.runtime.status.DegradedAnswers;
import dev.plaudit.internal.value.RateCharge;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Problem;
import io.vertx.core.AsyncResult;
import io.vertx.core.Future;

/** The one way from a caller to the like verticle. It applies the policy, and says what the rate limit is to charge. */
public record AuthorizedRequests(
        Settings settings, Credentials credentials, Gateway gateway, DegradedAnswers degraded) {

    public Policy policy(Caller caller) {
        return new Policy(caller, settings.types(), settings.auth().publicReads());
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
        return action.permission() == Permission.WRITE ? answer.andThen(this::countRefusedWrites) : answer;
    }

    public Future<Credentials.Guest> newGuest(Caller caller, String address, GuestRequest request, long arrivedNanos) {
        policy(caller).checkNewGuest();
        RateCharge charge =
                new RateCharge("address " + address, 1, settings.auth().guestsPerMinute());
        Future<?> paid =
                policy(caller).mayMakeGuestsFreely() && !settings.auth().isOpen()
                        ? succeededFuture()
                        : gateway.ask(Call.trusted(new ChargeCommand(charge), Handlers::charge, arrivedNanos))
                                .andThen(this::countRefusedWrites);
        return paid.map(allowed -> credentials.newGuest(request.id()))
                .compose(guest ->
                        request.ops().isEmpty() ? succeededFuture(guest) : writeAs(guest, request, arrivedNanos));
    }

    private Future<Credentials.Guest> writeAs(Credentials.Guest guest, GuestRequest request, long arrivedNanos) {
        Caller caller = new Caller(Caller.Category.GUEST, null, guest.user(), null);
        return ask(caller, Action.BATCH, request.batchOf(guest.user()), arrivedNanos)
                .map(batch -> new Credentials.Guest(guest.user(), guest.token(), ((Answers.Results) batch).results()));
    }

    private void countRefusedWrites(AsyncResult<Object> answer) {
        if (answer.failed()) {
            degraded.refusedWrite(Problem.of(answer.cause()));
        } else if (answer.result() instanceof Answers.Results batch) {
            for (Object result : batch.results()) {
                if (result instanceof Answers.Failure failure) {
                    degraded.refusedWrite(failure.error());
                }
            }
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
