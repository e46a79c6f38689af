package dev.plaudit.internal.auth;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Command;
import dev.plaudit.internal.request.Command.BatchCommand;
import dev.plaudit.internal.request.Command.ChargeCommand;
import dev.plaudit.internal.request.Handlers;
import dev.plaudit.internal.request.Request;
import dev.plaudit.internal.request.bus.Gateway;
import dev.plaudit.internal.value.RateCharge;
import dev.plaudit.internal.value.Write;
import io.vertx.core.Future;

/** The one way from a caller to the like verticle. It applies the policy, and says what the rate limit is to charge. */
public record AuthorizedRequests(Settings settings, Credentials credentials, Gateway gateway) {

    public Policy policy(Caller caller) {
        return new Policy(caller, settings.types(), settings.auth().publicReads());
    }

    public Future<Object> ask(Caller caller, Call<?> asked) {
        Call<?> call = asked.allowedBy(policy(caller));
        int cost = caller.user() == null ? 0 : countWrites(call.request());
        return gateway.ask(
                cost == 0
                        ? call
                        : call.charging(new RateCharge(
                                "user " + caller.user(), cost, settings.auth().writesPerMinute())));
    }

    public Future<Credentials.Guest> newGuest(Caller caller, String address) {
        policy(caller).checkNewGuest();
        if (caller.kind() == Caller.Kind.BACKEND && !settings.auth().isOpen()) {
            return succeededFuture(credentials.newGuest());
        }
        RateCharge charge =
                new RateCharge("address " + address, 1, settings.auth().guestsPerMinute());
        return gateway.ask(Call.trusted(new ChargeCommand(charge), Handlers::charge))
                .map(paid -> credentials.newGuest());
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
