package dev.plaudit.http;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.bus.Gateway;
import dev.plaudit.config.AuthSettings;
import dev.plaudit.model.Command;
import dev.plaudit.model.Request;
import dev.plaudit.model.Write;
import io.vertx.core.Future;

/** The one way from a caller to the like verticle: past the policy, and past the rate limits. */
record Desk(Policy policy, Credentials credentials, Gateway gateway, AuthSettings settings) {
    Future<Object> ask(Caller caller, Request asked) {
        Request request = policy.admit(caller, asked);
        int cost = caller.user() == null ? 0 : writes(request);
        return cost == 0
                ? gateway.ask(request)
                : gateway.ask(new Command.Spend("user " + caller.user(), cost, settings.writesPerMinute()))
                        .compose(spent -> gateway.ask(request));
    }

    Future<Credentials.Guest> newGuest(Caller caller, String address) {
        policy.admitToGuests(caller);
        Future<?> allowed = caller.kind() == Caller.Kind.BACKEND && !settings.isOpen()
                ? succeededFuture()
                : gateway.ask(new Command.Spend("address " + address, 1, settings.guestsPerMinute()));
        return allowed.map(spent -> credentials.newGuest());
    }

    private static int writes(Request request) {
        if (request instanceof Command.Batch batch) {
            return (int) batch.ops().stream()
                    .filter(op -> !(op instanceof Write.Refused))
                    .count();
        }
        return request instanceof Command ? 1 : 0;
    }
}
