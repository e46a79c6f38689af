package dev.plaudit.bench;

import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * One run of wrk against one server.
 *
 * @param seconds for a server with a journal, until MySQL held every like
 * @param lagMillis the largest lag of the flush that was seen
 * @param cpu microseconds for each request: the server's, Redis's and MySQL's
 */
record LoadRun(long requests, long errors, double seconds, double p99Millis, long lagMillis, List<Double> cpu) {
    private static final AtomicInteger RUNS = new AtomicInteger();

    static LoadRun run(BenchServer server, String workload, int seconds) {
        double[] before = server.cpu();
        CompletableFuture<String> wrk = CompletableFuture.supplyAsync(() -> Commands.run(
                "wrk",
                "-t1",
                "-c64",
                "-d" + seconds + "s",
                "--timeout",
                "10s",
                "-s",
                "bench/load.lua",
                "-H",
                "Authorization: Bearer " + BenchServer.KEY,
                "http://127.0.0.1:" + server.api().port(),
                "--",
                workload,
                "" + RUNS.incrementAndGet()));
        long lag = 0;
        while (server.hasJournal()
                && wrk.copy()
                                .completeOnTimeout(null, 200, TimeUnit.MILLISECONDS)
                                .join()
                        == null) {
            lag = Math.max(lag, server.lagMillis());
        }
        JsonObject result = new JsonObject(wrk.join().substring(wrk.join().indexOf('{')));
        long stopped = System.nanoTime();
        server.awaitFlush();
        double elapsed = result.getLong("micros") / 1e6 + (System.nanoTime() - stopped) / 1e9;
        double[] after = server.cpu();
        long served = result.getLong("requests") - result.getLong("errors");
        if (served == 0) {
            throw new IllegalStateException(server.name() + " answered no request of " + workload);
        }
        return new LoadRun(
                served,
                result.getLong("errors"),
                elapsed,
                result.getLong("p99") / 1000.0,
                lag,
                IntStream.range(0, 3)
                        .mapToObj(p -> (after[p] - before[p]) / served)
                        .toList());
    }

    double perSecond() {
        return requests / seconds;
    }
}
