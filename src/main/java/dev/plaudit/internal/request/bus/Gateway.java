package dev.plaudit.internal.request.bus;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.bus.Addresses;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Carries requests to the verticle that answers them. Every request is answered in its time, if only with a 503.
 *
 * <p>One event-loop turn's requests cross the bus as one message, and so do the answers: the bus's own request and reply
 * would register a consumer and a timer for each. Confined to the context that makes it.
 */
public final class Gateway {
    private static final long WATCH_MILLIS = 100;

    private record Asked(long id, Call<?> call, String replyTo) {}

    private record Answered(long id, Object answer) {}

    private record Waiting(Promise<Object> answer, Deadline deadline) {}

    private final String address = Addresses.unique().node();
    private final Outbox<Asked> outbox;
    private final Map<Long, Waiting> waiting = new HashMap<>();
    private long lastId;

    public Gateway(Vertx vertx, String target) {
        this.outbox = new Outbox<>(vertx, target);
        Outbox.<Answered>receive(vertx, address, answered -> settle(answered.id, answered.answer));
        vertx.setPeriodic(WATCH_MILLIS, tick -> failOverdueCalls());
    }

    /** Fails with a {@link Problem} and nothing else. */
    public Future<Object> ask(Call<?> call) {
        Promise<Object> answer = Promise.promise();
        waiting.put(++lastId, new Waiting(answer, call.deadline()));
        outbox.send(new Asked(lastId, call, address));
        return answer.future();
    }

    /** The other end. */
    public static void serve(Vertx vertx, String address, Function<Call<?>, Future<?>> answer) {
        Map<String, Outbox<Answered>> gateways = new HashMap<>();
        Outbox.<Asked>receive(vertx, address, asked -> {
            Outbox<Answered> back = gateways.computeIfAbsent(asked.replyTo, to -> new Outbox<>(vertx, to));
            Futures.attempt(() -> answer.apply(asked.call))
                    .onComplete((result, failure) ->
                            back.send(new Answered(asked.id, failure == null ? result : Problem.of(failure))));
        });
    }

    private void settle(long id, Object answer) {
        Waiting asker = waiting.remove(id);
        if (asker != null) {
            asker.answer.handle(answer instanceof Problem problem ? failedFuture(problem) : succeededFuture(answer));
        }
    }

    private void failOverdueCalls() {
        waiting.entrySet().stream()
                .filter(each -> each.getValue().deadline.hasPassed())
                .map(Map.Entry::getKey)
                .toList()
                .forEach(id -> settle(id, Problem.unavailable("Redis or MySQL did not answer in time")));
    }
}
