package dev.plaudit.internal.like.backpressure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.model.Problem;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private final AtomicLong nanos = new AtomicLong();
    private final Throttle throttle = new Throttle(Duration.ofMillis(500), nanos::get);

    @Test
    void aFlushThatKeepsUpCostsWritersNothing() {
        throttle.observe(450, 1);

        assertThat(waitAfter(1000)).isZero();
    }

    @Test
    void theFurtherTheFlushLagsTheLongerWritersWait() {
        throttle.observe(650, 1);
        long slightly = waitAfter(1000);
        throttle.lift();
        throttle.observe(900, 2);

        assertThat(slightly).isPositive().isLessThan(waitAfter(1000));
    }

    @Test
    void aCrowdIsOnlySlowedUntilTheFlushIsFarBehind() {
        throttle.observe(2000, 1);
        assertThat(waitAfter(50_000)).isEqualTo(2000);

        throttle.observe(8000, 2);
        assertThatThrownBy(() -> throttle.book(1))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("faster than MySQL");
    }

    @Test
    void anOutageSlowsNobody() {
        throttle.observe(5000, 1);
        nanos.addAndGet(Duration.ofSeconds(3).toNanos());
        throttle.observe(8000, 1);

        assertThat(waitAfter(6000)).isZero();
    }

    private long waitAfter(int ops) {
        throttle.book(ops);
        return throttle.book(1);
    }
}
