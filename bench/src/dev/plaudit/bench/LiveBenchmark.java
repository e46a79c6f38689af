package dev.plaudit.bench;

import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.http.WebSocketConnectOptions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Many sockets watch one resource while it is liked at a steady rate. For each like and each socket, the delay runs from
 * the like's acknowledgement to the first frame whose count includes it. All of it runs on one event loop.
 */
final class LiveBenchmark {
    private static final int SOCKETS = Integer.getInteger("sockets", 10_000);
    private static final int LIKES_PER_SECOND = 1000;
    private static final int LIKES = Integer.getInteger("liveLikes", 30_000);
    private static final int WARM_UP_LIKES = LIKES / 2;
    private static final String SUBSCRIBE =
            "{\"op\":\"subscribe\",\"resources\":[{\"type\":\"post\",\"id\":\"live\"}]}";

    private final BenchServer plaudit;
    private final Vertx vertx =
            Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1).setPreferNativeTransport(true));
    private final long[] acknowledged = new long[LIKES + 1];
    private final long[] delaysByMilli = new long[10_000];
    private final AtomicInteger finished = new AtomicInteger();
    private int sent;

    LiveBenchmark(BenchServer plaudit) {
        this.plaudit = plaudit;
    }

    List<String> run() {
        double before = memory();
        WebSocketClient sockets = vertx.createWebSocketClient(new WebSocketClientOptions().setMaxConnections(SOCKETS));
        for (int opened = 0; opened < SOCKETS; opened += 100) {
            Future.all(Stream.generate(() -> subscribe(sockets)).limit(100).toList())
                    .await();
        }
        HttpClient http = vertx.createHttpClient(new io.vertx.core.http.PoolOptions().setHttp1MaxSize(64));
        long started = System.nanoTime();
        vertx.setPeriodic(2, tick -> {
            while (sent < LIKES && sent < (System.nanoTime() - started) / 1e9 * LIKES_PER_SECOND) {
                like(http, "u" + sent++);
            }
        });
        await().atMost(Duration.ofMinutes(3)).until(() -> finished.get() == SOCKETS);
        double rate = LIKES / ((acknowledged[LIKES] - started) / 1e9);
        double perSocket = (memory() - before) / SOCKETS / 1000;
        sockets.close().await();
        vertx.close().await();
        return List.of(
                "Live: %,d sockets, %,.0f likes a second. Acknowledgement to delivery: median %d ms, p99 %d ms. %.1f KB of the JVM's memory a socket."
                        .formatted(SOCKETS, rate, percentile(0.5), percentile(0.99), perSocket));
    }

    private Future<Void> subscribe(WebSocketClient sockets) {
        WebSocketConnectOptions options = new WebSocketConnectOptions()
                .setHost("127.0.0.1")
                .setPort(plaudit.api().port())
                .setURI("/v1/live")
                .putHeader("Authorization", "Bearer " + BenchServer.KEY);
        AtomicInteger seen = new AtomicInteger();
        return sockets.connect(options)
                .compose(socket ->
                        socket.textMessageHandler(frame -> onFrame(seen, frame)).writeTextMessage(SUBSCRIBE));
    }

    private void onFrame(AtomicInteger seen, String frame) {
        int at = frame.indexOf("\"count\":");
        if (at < 0) {
            return;
        }
        int count = Integer.parseInt(frame, at + 8, frame.indexOf(',', at), 10);
        long now = System.nanoTime();
        for (int like = Math.max(seen.getAndSet(count), WARM_UP_LIKES) + 1; like <= count; like++) {
            long millis = acknowledged[like] == 0 ? 0 : (now - acknowledged[like]) / 1_000_000;
            delaysByMilli[(int) Math.min(millis, delaysByMilli.length - 1)]++;
        }
        if (count == LIKES) {
            finished.incrementAndGet();
        }
    }

    private void like(HttpClient http, String user) {
        RequestOptions options = new RequestOptions()
                .setMethod(HttpMethod.PUT)
                .setHost("127.0.0.1")
                .setPort(plaudit.api().port())
                .setURI(Client.likePath("post", "live", user))
                .putHeader("Authorization", "Bearer " + BenchServer.KEY);
        http.request(options)
                .compose(request -> request.send().compose(HttpClientResponse::body))
                .onSuccess(body -> acknowledged[body.toJsonObject().getInteger("count")] = System.nanoTime());
    }

    private int percentile(double share) {
        double left = share * LongStream.of(delaysByMilli).sum();
        int millis = 0;
        for (left -= delaysByMilli[0]; left > 0; left -= delaysByMilli[millis]) {
            millis++;
        }
        return millis;
    }

    private double memory() {
        return plaudit.liveHeapBytes() + plaudit.metric("jvm_buffer_memory_used_bytes");
    }
}
