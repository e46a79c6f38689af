package dev.plaudit.bench;

import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * One run of wrk against one contestant.
 *
 * @param seconds for Plaudit, until MySQL held every like
 * @param lagMillis the furthest that Plaudit's flush was seen behind
 * @param cpu microseconds for each request: the server's, Redis's and MySQL's
 */
record Lap(long requests, long errors, double seconds, double p99Millis, double lagMillis, List<Double> cpu) {
    private static final AtomicInteger LAPS = new AtomicInteger();

    static Lap run(Contestant contestant, String workload, int seconds) {
        double[] before = contestant.cpu();
        CompletableFuture<String> wrk = CompletableFuture.supplyAsync(() -> Shell.run(
                "wrk",
                "-t1",
                "-c64",
                "-d" + seconds + "s",
                "--timeout",
                "10s",
                "-s",
                "bench/load.lua",
                "-H",
                "Authorization: Bearer " + Contestant.KEY,
                "http://127.0.0.1:" + contestant.api().port(),
                "--",
                workload,
                "" + LAPS.incrementAndGet()));
        double lag = 0;
        while (contestant.isPlaudit()
                && wrk.copy()
                                .completeOnTimeout(null, 200, TimeUnit.MILLISECONDS)
                                .join()
                        == null) {
            lag = Math.max(lag, contestant.api().get("/v1/status").getLong("lagMs"));
        }
        JsonObject result = new JsonObject(wrk.join().substring(wrk.join().indexOf('{')));
        long stopped = System.nanoTime();
        if (contestant.isPlaudit()) {
            contestant.api().flush();
        }
        double elapsed = result.getLong("micros") / 1e6 + (System.nanoTime() - stopped) / 1e9;
        double[] after = contestant.cpu();
        long served = result.getLong("requests") - result.getLong("errors");
        return new Lap(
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
