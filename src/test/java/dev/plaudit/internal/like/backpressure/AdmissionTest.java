package dev.plaudit.internal.like.backpressure;

import static io.vertx.core.Future.succeededFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.request.AdminCommand.EraseCommand;
import dev.plaudit.internal.request.Query.StatusQuery;
import dev.plaudit.internal.request.Request;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private static final Request HEAVY = new EraseCommand("a");

    private final Admission admission = new Admission();
    private final Promise<Void> work = Promise.promise();

    @Test
    void workPastTheLimitIsRefusedUntilSomeEnds() {
        List<Future<?>> answers = Stream.<Future<?>>generate(() -> admission.admit(HEAVY, request -> work.future()))
                .limit(91)
                .toList();

        assertThat(answers.subList(0, 90)).noneMatch(Future::isComplete);
        assertThat(answers.get(90).cause()).hasMessageContaining("more load");
        assertThat(admission
                        .admit(new StatusQuery(null), request -> succeededFuture())
                        .succeeded())
                .as("a light request")
                .isTrue();
        work.complete();
        assertThat(admission.admit(HEAVY, request -> work.future()).succeeded()).isTrue();
    }

    @Test
    void closingWaitsForTheWorkInHand() {
        admission.admit(HEAVY, request -> work.future());
        Future<Void> closed = admission.close();

        assertThat(closed.isComplete()).isFalse();
        work.complete();
        assertThat(closed.succeeded()).isTrue();
    }
}
