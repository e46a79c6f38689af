package dev.plaudit.internal.request;

import dev.plaudit.internal.request.Command.ChargeCommand;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.value.RateCharge;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A parsed request on its way to the like verticle, with the rule and the handler of its {@link Action}.
 *
 * @param charge what to take from the caller's rate limit before the handler runs
 */
public record Call<R extends Request>(
        R request,
        BiFunction<Rights, R, R> rule,
        Handling<R> handling,
        CallContext context,
        @Nullable RateCharge charge) {

    /** A method of {@link Handlers}. */
    public interface Handling<R> {
        Future<?> answer(Handlers handlers, R request, CallContext context);
    }

    static <R extends Request> Call<R> of(
            R request, BiFunction<Rights, R, R> rule, Handling<R> handling, long arrivedNanos) {
        return new Call<>(
                request,
                rule,
                handling,
                new CallContext(new Deadline(arrivedNanos + request.timeout().toNanos()), Requester.BACKEND),
                null);
    }

    /** For a request that the service makes of itself. */
    public static <R extends Request> Call<R> trusted(R request, Handling<R> handling) {
        return trusted(request, handling, System.nanoTime());
    }

    /** For one that it makes on behalf of a caller, whose request arrived at that time. */
    public static <R extends Request> Call<R> trusted(R request, Handling<R> handling, long arrivedNanos) {
        return of(request, Rights::allTypes, handling, arrivedNanos);
    }

    /** As much of the call as these rights allow. Throws a 401 or a 403 if that is nothing. */
    public Call<R> allowedBy(Rights rights) {
        R allowed = rule.apply(rights, request);
        return new Call<>(allowed, rule, handling, new CallContext(deadline(), rights.requester()), charge);
    }

    public Deadline deadline() {
        return context.deadline();
    }

    public Call<R> charging(RateCharge cost) {
        return new Call<>(request, rule, handling, context, cost);
    }

    public Future<?> runOn(Handlers handlers) {
        return charge == null
                ? answerIfReachable(handlers)
                : handlers.charge(new ChargeCommand(charge), context).compose(paid -> answerIfReachable(handlers));
    }

    /** The check comes last, so nothing that was written after the resource gained a scope can be in the answer. */
    private Future<?> answerIfReachable(Handlers handlers) {
        Future<?> answer = handling.answer(handlers, request, context);
        Resource resource = request.resource();
        // A summary is read together with its attributes, and is checked there.
        if (resource == null || context.requester().isBackend() || request instanceof Query.SummaryQuery) {
            return answer;
        }
        return answer.transform(ended -> handlers.access(new Query.AccessQuery(resource), context))
                .compose(allowed -> answer);
    }
}
