package dev.plaudit.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One workload on several servers. They warm up and are then measured in turns, so that drift affects all alike. */
final class WorkloadComparison {
    static final int SECONDS = Integer.getInteger("seconds", 8);
    static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final int MAX_WARM_UP_SECONDS = Integer.getInteger("warmUp", 60);
    private static final int WARM_UP_STEP_SECONDS = Math.max(1, Math.min(5, MAX_WARM_UP_SECONDS));

    /** A server is warm when its JIT works less than this in one step. */
    private static final double IDLE_JIT_SECONDS = 0.25;

    private final String workload;
    private final Map<BenchServer, List<LoadRun>> measured = new LinkedHashMap<>();
    private final Map<BenchServer, Long> served = new HashMap<>();

    WorkloadComparison(String workload, BenchServer... servers) {
        this.workload = workload;
        Stream.of(servers).forEach(server -> measured.put(server, new ArrayList<>()));
    }

    /** @param minWarmUpRequests how many requests each server must have answered before it is measured */
    static void runInTurns(List<WorkloadComparison> all, long minWarmUpRequests) {
        all.forEach(each -> each.measured.keySet().forEach(server -> each.warmUp(server, minWarmUpRequests)));
        for (int round = 0; round < ROUNDS; round++) {
            all.forEach(each -> each.measured.forEach((server, runs) -> runs.add(each.load(server, SECONDS))));
        }
    }

    void warmUp(BenchServer server, long minRequests) {
        double jitSeconds = Double.MAX_VALUE;
        for (int spent = 0;
                (jitSeconds > IDLE_JIT_SECONDS && spent < MAX_WARM_UP_SECONDS) || served(server) < minRequests;
                spent += WARM_UP_STEP_SECONDS) {
            double before = server.jitSeconds();
            load(server, WARM_UP_STEP_SECONDS);
            jitSeconds = server.jitSeconds() - before;
        }
    }

    private LoadRun load(BenchServer server, int seconds) {
        LoadRun run = LoadRun.run(server, workload, seconds);
        served.merge(server, run.requests(), Long::sum);
        System.err.println(row(server, List.of(run)));
        return run;
    }

    long served(BenchServer server) {
        return served.getOrDefault(server, 0L);
    }

    Stream<String> rows() {
        return measured.entrySet().stream().map(each -> row(each.getKey(), each.getValue()));
    }

    Stream<BarChart.Bar> bars() {
        return measured.entrySet().stream()
                .map(each ->
                        new BarChart.Bar(workload, each.getKey().name(), median(each.getValue(), LoadRun::perSecond)));
    }

    private String row(BenchServer server, List<LoadRun> runs) {
        return "| %s | %s | %,.0f | %.1f | %.0f | %.0f | %.0f | %s | %d |"
                .formatted(
                        workload,
                        server.name(),
                        median(runs, LoadRun::perSecond),
                        median(runs, LoadRun::p99Millis),
                        median(runs, run -> run.cpu().get(0)),
                        median(runs, run -> run.cpu().get(1)),
                        median(runs, run -> run.cpu().get(2)),
                        server.hasJournal()
                                ? "%.0f"
                                        .formatted(runs.stream()
                                                .mapToDouble(LoadRun::lagMillis)
                                                .max()
                                                .orElseThrow())
                                : "",
                        runs.stream().mapToLong(LoadRun::errors).sum());
    }

    static <T> double median(List<T> samples, ToDoubleFunction<T> figure) {
        return samples.stream().mapToDouble(figure).sorted().toArray()[samples.size() / 2];
    }
}
