package dev.plaudit.internal.request.bus;

import static io.vertx.core.Future.failedFuture;

import dev.plaudit.bus.Addresses;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.telemetry.Tracing;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Carries requests to the verticle that answers them. Every request is answered by its deadline, if only with a 503.
 *
 * <p>One event-loop turn's requests cross the bus as one message, and so do the answers: the bus's own request and reply
 * would register a consumer and a timer for each. Confined to the context that makes it.
 */
public final class Gateway {
    private static final long DEADLINE_CHECK_MILLIS = 100;

    /** @param trace the headers of the sender's span; empty if it has none */
    private record CallMessage(long id, Call<?> call, String replyTo, Map<String, String> trace) {}

    /** @param answer may be a {@link Problem} */
    private record AnswerMessage(long id, Object answer) {}

    private record PendingCall(Promise<Object> answer, Deadline deadline) {}

    private final String address = Addresses.unique().node();
    private final Outbox<CallMessage> outbox;
    private final Map<Long, PendingCall> pending = new HashMap<>();
    private long lastId;

    public Gateway(Vertx vertx, String target) {
        this.outbox = new Outbox<>(vertx, target);
        Outbox.<AnswerMessage>receive(vertx, address, message -> complete(message.id, message.answer));
        vertx.setPeriodic(DEADLINE_CHECK_MILLIS, tick -> failOverdueCalls());
    }

    /** Fails with a {@link Problem} and nothing else. */
    public Future<Object> ask(Call<?> call) {
        return Tracing.send("bus send", trace -> send(call, trace));
    }

    private Future<Object> send(Call<?> call, Map<String, String> trace) {
        Promise<Object> answer = Promise.promise();
        pending.put(++lastId, new PendingCall(answer, call.deadline()));
        outbox.send(new CallMessage(lastId, call, address, trace));
        return answer.future();
    }

    /** Answers the calls that gateways send to the address. One whose deadline has passed is not run. */
    public static void serve(Vertx vertx, String address, Function<Call<?>, Future<?>> handler) {
        Map<String, Outbox<AnswerMessage>> gateways = new HashMap<>();
        Outbox.<CallMessage>receive(vertx, address, message -> {
            Outbox<AnswerMessage> back = gateways.computeIfAbsent(message.replyTo, to -> new Outbox<>(vertx, to));
            runInTrace(message, handler)
                    .onComplete((result, failure) ->
                            back.send(new AnswerMessage(message.id, failure == null ? result : Problem.of(failure))));
        });
    }

    private static Future<?> runInTrace(CallMessage message, Function<Call<?>, Future<?>> handler) {
        if (message.trace.isEmpty()) {
            return run(message.call, handler);
        }
        String name = "handle " + message.call.request().getClass().getSimpleName();
        return Tracing.serve(name, message.trace.entrySet(), Map.of(), () -> run(message.call, handler));
    }

    private static Future<?> run(Call<?> call, Function<Call<?>, Future<?>> handler) {
        return call.deadline().hasPassed()
                ? failedFuture(Problem.unavailable("the request waited too long for its turn"))
                : Futures.attempt(() -> handler.apply(call));
    }

    private void complete(long id, Object answer) {
        PendingCall call = pending.remove(id);
        if (call == null) {
            return;
        }
        if (answer instanceof Problem problem) {
            call.answer.fail(problem);
        } else {
            call.answer.complete(answer);
        }
    }

    private void failOverdueCalls() {
        pending.entrySet().stream()
                .filter(each -> each.getValue().deadline.hasPassed())
                .map(Map.Entry::getKey)
                .toList()
                .forEach(id -> complete(id, Problem.unavailable("Redis or MySQL did not answer in time")));
    }
}
