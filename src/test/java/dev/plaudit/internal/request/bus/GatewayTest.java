package dev.plaudit.internal.request.bus;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.bus.Addresses;
import dev.plaudit.internal.request.Action;
import dev.plaudit.internal.request.Call;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.request.Query.UserQuery;
import dev.plaudit.internal.request.Request;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.EncodedJson;
import dev.plaudit.model.Problem;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A gateway and its other end on a real bus. The user named in a call says how it is to be answered. */
class GatewayTest {
    private static final Duration AMPLE = Duration.ofSeconds(30);
    private static final String JSON = "{\"id\":\"a\\\"🙂\",\"count\":1}";

    private final Vertx vertx = Vertx.vertx();
    private final Context context = vertx.getOrCreateContext();
    private final List<String> handled = new CopyOnWriteArrayList<>();
    private final Promise<String> slow = Promise.promise();
    private final Gateway gateway = onContext(() -> {
                Gateway.serve(vertx, "likes", this::answer);
                return succeededFuture(new Gateway(vertx, "likes"));
            })
            .await();

    @AfterEach
    void close() {
        vertx.close().await();
    }

    @Test
    void theCallsOfOneTurnCrossAsOneMessageInOrderAndEachGetsItsOwnAnswer() {
        AtomicInteger messages = new AtomicInteger();
        vertx.eventBus().addOutboundInterceptor(delivery -> {
            messages.incrementAndGet();
            delivery.next();
        });
        List<String> users = IntStream.range(0, 100).mapToObj(n -> "user-" + n).toList();

        List<Object> answers = onContext(() -> Futures.each(users, user -> gateway.ask(call(user, AMPLE))))
                .await();

        assertThat(answers).isEqualTo(users);
        assertThat(handled).isEqualTo(users);
        assertThat(messages).as("one each way").hasValue(2);
    }

    @Test
    void aSlowCallHoldsUpNoOther() {
        Future<Object> first = ask("slow", AMPLE);

        assertThat(ask("quick", AMPLE).await()).isEqualTo("quick");
        assertThat(first.isComplete()).isFalse();
        context.runOnContext(now -> slow.complete("at last"));
        assertThat(first.await()).isEqualTo("at last");
    }

    @Test
    void aCallThatIsNotAnsweredByItsDeadlineFailsAndItsLateAnswerIsDropped() {
        assertThat(problem(ask("slow", Duration.ofMillis(200))).status()).isEqualTo(503);

        context.runOnContext(now -> slow.complete("too late"));
        assertThat(ask("next", AMPLE).await()).isEqualTo("next");
    }

    @Test
    void aCallWhoseDeadlineHasPassedIsNotRun() {
        assertThat(problem(ask("overdue", Duration.ZERO)).status()).isEqualTo(503);

        ask("next", AMPLE).await();
        assertThat(handled).containsExactly("next");
    }

    @Test
    void aProblemArrivesAsItIsAndABugAsA500ThatSaysNothingOfIt() {
        assertThat(problem(ask("refused", AMPLE)).detail()).isEqualTo("not for you");

        Problem bug = problem(ask("buggy", AMPLE));
        assertThat(bug.status()).isEqualTo(500);
        assertThat(bug.detail()).doesNotContain("secret");
    }

    @Test
    void anEncodedAnswerIsAnObjectOnTheBusAndInsideAReply() {
        onContext(() -> JsonEndpoint.listen(vertx, gateway).completion()).await();

        Object onTheBus = vertx.eventBus()
                .request(
                        Addresses.LIKES,
                        JsonObject.of("user", "encoded"),
                        new DeliveryOptions().addHeader("action", "user"))
                .await()
                .body();
        JsonObject reply = JsonObject.of("result", ask("encoded", AMPLE).await());

        assertThat(onTheBus).isEqualTo(new JsonObject(JSON));
        assertThat(List.of(reply.encode(), reply.toBuffer().toString())).containsOnly("{\"result\":" + JSON + "}");
    }

    private Future<?> answer(Call<?> call) {
        String user = ((UserQuery) call.request()).user();
        handled.add(user);
        return switch (user) {
            case "slow" -> slow.future();
            case "refused" -> failedFuture(Problem.forbidden("not for you"));
            case "buggy" -> throw new IllegalStateException("secret");
            case "encoded" -> succeededFuture(new EncodedJson(Buffer.buffer(JSON)));
            default -> succeededFuture(user);
        };
    }

    private Future<Object> ask(String user, Duration timeLeft) {
        return onContext(() -> gateway.ask(call(user, timeLeft)));
    }

    private static Call<?> call(String user, Duration timeLeft) {
        long arrivedNanos =
                System.nanoTime() - Request.DEFAULT_TIMEOUT.minus(timeLeft).toNanos();
        return Action.USER.parse(Fields.of("the body", Map.of("user", user)), arrivedNanos);
    }

    private static Problem problem(Future<Object> answer) {
        return (Problem) answer.otherwise(failure -> failure).await();
    }

    private <T> Future<T> onContext(Supplier<Future<T>> work) {
        return Future.future(result -> context.runOnContext(now -> work.get().onComplete(result)));
    }
}
