package dev.plaudit.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One workload: the contestants warm up, then take turns. */
final class Race {
    private static final int SECONDS = Integer.getInteger("seconds", 8);
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final int WARM_UP_SECONDS = 5;
    private static final int MAX_WARM_UPS = 12;

    /** The JIT is quiet when it works less than this in one warm-up lap. */
    private static final double QUIET_SECONDS = 0.25;

    private final String workload;
    private final Map<Contestant, List<Lap>> laps = new LinkedHashMap<>();
    private final Map<Contestant, Long> served = new HashMap<>();

    Race(String workload, Contestant... contestants) {
        this.workload = workload;
        Stream.of(contestants).forEach(contestant -> laps.put(contestant, new ArrayList<>()));
    }

    /** @param head requests that each must have served before the clock starts */
    Race run(long head) {
        laps.keySet().forEach(contestant -> warmUp(contestant, head));
        for (int round = 0; round < ROUNDS; round++) {
            laps.forEach((contestant, its) -> its.add(lap(contestant, SECONDS)));
        }
        return this;
    }

    private void warmUp(Contestant contestant, long head) {
        double compiled = Double.MAX_VALUE;
        for (int n = 0; (compiled > QUIET_SECONDS && n < MAX_WARM_UPS) || served(contestant) < head; n++) {
            double before = contestant.compiling();
            lap(contestant, WARM_UP_SECONDS);
            compiled = contestant.compiling() - before;
        }
    }

    private Lap lap(Contestant contestant, int seconds) {
        Lap lap = Lap.run(contestant, workload, seconds);
        served.merge(contestant, lap.requests(), Long::sum);
        System.err.println(row(contestant, List.of(lap)));
        return lap;
    }

    long served(Contestant contestant) {
        return served.getOrDefault(contestant, 0L);
    }

    Stream<String> rows() {
        return laps.entrySet().stream().map(each -> row(each.getKey(), each.getValue()));
    }

    Stream<Chart.Bar> bars() {
        return laps.entrySet().stream()
                .map(each -> new Chart.Bar(workload, each.getKey().name(), median(each.getValue(), Lap::perSecond)));
    }

    private String row(Contestant contestant, List<Lap> its) {
        return "| %s | %s | %,.0f | %.1f | %.0f | %.0f | %.0f | %s | %d |"
                .formatted(
                        workload,
                        contestant.name(),
                        median(its, Lap::perSecond),
                        median(its, Lap::p99Millis),
                        median(its, lap -> lap.cpu().get(0)),
                        median(its, lap -> lap.cpu().get(1)),
                        median(its, lap -> lap.cpu().get(2)),
                        contestant.isPlaudit()
                                ? "%.0f"
                                        .formatted(its.stream()
                                                .mapToDouble(Lap::lagMillis)
                                                .max()
                                                .orElseThrow())
                                : "",
                        its.stream().mapToLong(Lap::errors).sum());
    }

    static <T> double median(List<T> samples, ToDoubleFunction<T> figure) {
        return samples.stream().mapToDouble(figure).sorted().toArray()[samples.size() / 2];
    }
}
