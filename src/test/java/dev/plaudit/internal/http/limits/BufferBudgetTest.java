package dev.plaudit.internal.http.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.auth.RefusalLog;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.internal.runtime.status.NodeState;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpRequestDecoder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connections in memory, on a clock that the test moves. */
class BufferBudgetTest {
    private static final int MAX_BYTES = 100_000;
    private static final String HEAD = "PUT / HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n";

    private final Metrics metrics = new NodeState().metrics();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong clock = new AtomicLong();
    private final BufferBudget budget = new BufferBudget(MAX_BYTES, bytes, new RefusalLog(metrics), clock::get);

    private final class Connection {
        final EmbeddedChannel channel = new EmbeddedChannel();
        final ConnectionMeter meter = new ConnectionMeter(budget, channel);

        Connection(String firstBytes) {
            channel.pipeline()
                    .addLast(meter, new HttpRequestDecoder(1 << 20, 1 << 20, 8192), new HttpMessageTracker(meter));
            send(firstBytes);
        }

        void send(String text) {
            channel.writeInbound(Unpooled.copiedBuffer(text, UTF_8));
            channel.releaseInbound();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET /", HEAD})
    void aRequestThatTricklesInIsCutOffAfterThirtySeconds(String start) {
        Connection slow = new Connection(start);

        pass(29);
        slow.send("x");
        assertThat(slow.channel.isOpen()).isTrue();
        pass(1);

        assertThat(slow.channel.isOpen()).isFalse();
        assertThat(metrics.scrape()).contains("plaudit_refusals_total{reason=\"too_slow\"} 1");
    }

    @Test
    void aConnectionThatFinishesItsRequestsOrWaitsForTheNodeIsKept() {
        Connection busy = new Connection("GET / HTTP/1.1\r\n");
        Connection waiting = new Connection("GET / HTTP/1.1\r\n\r\n");

        for (int n = 0; n < 5; n++) {
            pass(20);
            busy.send("\r\n");
            busy.send("GET / HTTP/1.1\r\n");
        }

        assertThat(List.of(busy, waiting)).allMatch(connection -> connection.channel.isOpen());
    }

    @Test
    void whenTheBudgetIsSpentTheOldestLargeHolderGoesAndSmallOnesStay() {
        Connection small = new Connection("GET /");
        List<Connection> large = Stream.generate(() -> new Connection("GET /" + "x".repeat(60_000)))
                .limit(3)
                .toList();

        assertThat(large).map(connection -> connection.channel.isOpen()).containsExactly(false, true, true);
        assertThat(small.channel.isOpen()).isTrue();
        large.forEach(connection -> connection.channel.finishAndReleaseAll());
        assertThat(bytes).hasValue(0);
    }

    @Test
    void aBodyCountsOnlyWhileItsRequestWaitsForItsTurn() {
        Connection upload = new Connection(HEAD);

        upload.send("x".repeat(50_000));
        assertThat(bytes).hasValueGreaterThan(50_000 - BufferBudget.FREE_BYTES);
        upload.meter.takeNext();
        upload.send("x".repeat(500_000));

        assertThat(bytes).hasValue(0);
        assertThat(upload.channel.isOpen()).isTrue();
    }

    @Test
    void aMessageThatWaitsKeepsItsTimeOfArrival() {
        Connection pipelined = new Connection("GET /1 HTTP/1.1\r\n\r\nGET /2 HTTP/1.1\r\n\r\n");
        long sent = System.nanoTime();

        pipelined.meter.takeNext();
        pipelined.meter.takeNext();

        assertThat(pipelined.meter.arrivedNanos()).isLessThanOrEqualTo(sent);
    }

    private void pass(int seconds) {
        clock.addAndGet(Duration.ofSeconds(seconds).toNanos());
        budget.closeStalledConnections();
    }
}
