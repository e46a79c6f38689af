package dev.plaudit.internal.runtime;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class BatcherTest {
    private record SentCall(List<String> questions, Promise<List<String>> reply) {}

    private final BlockingQueue<SentCall> calls = new LinkedBlockingQueue<>();
    private Context context;

    @BeforeEach
    void takeAContext(Vertx vertx) {
        context = vertx.getOrCreateContext();
    }

    @Test
    void questionsOfOneTurnShareACallAndEachGetsItsOwnAnswer() throws InterruptedException {
        List<Future<String>> answers = ask(batcher(1, 100), "a", "b", "c");

        assertThat(answer(nextCall())).containsExactly("a", "b", "c");
        assertThat(answers).map(answer -> answer.await()).containsExactly("A", "B", "C");
    }

    @Test
    void questionsGatherWhileNoMoreCallsMayBeOut() throws InterruptedException {
        Batcher<String, String> batcher = batcher(1, 100);
        ask(batcher, "a");
        SentCall first = nextCall();
        ask(batcher, "b");
        ask(batcher, "c");

        answer(first);

        assertThat(nextCall().questions).containsExactly("b", "c");
    }

    @Test
    void aSlowCallDoesNotHoldBackTheNextUpToTheLimit() throws InterruptedException {
        Batcher<String, String> batcher = batcher(2, 100);
        ask(batcher, "a");
        nextCall();
        Future<String> overtaking = ask(batcher, "b").get(0);
        SentCall second = nextCall();
        ask(batcher, "c");
        ask(batcher, "d");

        answer(second);

        assertThat(overtaking.await()).isEqualTo("B");
        assertThat(nextCall().questions).containsExactly("c", "d");
    }

    @Test
    void aCallEndsAtItsWeightAndTheRestFollowInOrder() throws InterruptedException {
        ask(batcher(1, 3), "aa", "bb", "heavier than a call", "c");

        assertThat(answer(nextCall())).containsExactly("aa", "bb");
        assertThat(answer(nextCall())).containsExactly("heavier than a call");
        assertThat(answer(nextCall())).containsExactly("c");
    }

    @Test
    void aCallThatThrowsFailsItsOwnQuestionsOnly() {
        Batcher<String, String> batcher =
                new Batcher<>(context, new Batcher.Limits<>(1, 1, String::length), questions -> {
                    if (questions.contains("bad")) {
                        throw new IllegalStateException("broken");
                    }
                    return Future.succeededFuture(questions);
                });

        assertThat(ask(batcher, "bad", "good"))
                .map(answer -> answer.otherwise(Throwable::getMessage).await())
                .containsExactly("broken", "good");
    }

    @Test
    void onABusyLoopACallThatFewNeedIsSpacedOut() {

        Batcher<String, String> batcher =
                new Batcher<>(context, new Batcher.Limits<>(1, 1000, String::length), Future::succeededFuture);
        long began = System.nanoTime();
        onContext(() -> {
                    return Futures.sequentially(List.of("a", "b", "c", "d"), question -> {
                        TurnSize.of(context).record(1000);
                        return batcher.ask(question);
                    });
                })
                .await();

        assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(Duration.ofMillis(30));
    }

    /** What lets a read of the journals prove that the node's copy is current. */
    @Test
    void aSharedCallAnswersOnlyThoseWhoAskedBeforeItBegan() throws InterruptedException {
        Supplier<Future<List<String>>> shared = Batcher.shared(context, waiters -> send(List.of("for " + waiters)));
        Future<List<String>> early = onContext(shared);
        SentCall first = nextCall();
        List<Future<List<String>>> late = List.of(onContext(shared), onContext(shared));

        answer(first);
        answer(nextCall());

        assertThat(early.await()).containsExactly("FOR 1");
        assertThat(late).map(answer -> answer.await()).containsOnly(List.of("FOR 2"));
    }

    private Batcher<String, String> batcher(int callsOut, int letters) {
        return new Batcher<>(context, new Batcher.Limits<>(callsOut, letters, String::length), this::send);
    }

    private Future<List<String>> send(List<String> questions) {
        SentCall call = new SentCall(questions, Promise.promise());
        calls.add(call);
        return call.reply.future();
    }

    private List<Future<String>> ask(Batcher<String, String> batcher, String... questions) {
        return onContext(() -> Stream.of(questions).map(batcher::ask).toList());
    }

    private SentCall nextCall() throws InterruptedException {
        SentCall call = calls.poll(30, SECONDS);
        assertThat(call).isNotNull();
        return call;
    }

    /** In upper case. Returns the questions. */
    private List<String> answer(SentCall call) {
        context.runOnContext(now -> call.reply.complete(call.questions.stream()
                .map(question -> question.toUpperCase(Locale.ROOT))
                .toList()));
        return call.questions;
    }

    private <T> T onContext(Supplier<T> step) {
        return CompletableFuture.supplyAsync(step, task -> context.runOnContext(now -> task.run()))
                .join();
    }
}
