package dev.plaudit.internal.runtime;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** Every metric of a node. Labels come from fixed sets: never from a user, a type or a resource. */
public final class Metrics {
    private static final Duration[] BUCKETS = LongStream.of(1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<String, Map<Integer, Timer>> requests = new ConcurrentHashMap<>();
    private final AtomicLong backlog = new AtomicLong();
    private final AtomicLong backlogAgeMillis = new AtomicLong();
    private final AtomicLong closedPartitions = new AtomicLong();
    private final AtomicInteger sockets = new AtomicInteger();
    private final Timer flushes = timer("plaudit.flush", "Flush transactions").register(registry);
    private final Counter flushed = counter("plaudit.flushed.changes", "Changes written to MySQL");
    private final Counter loads = counter("plaudit.cache.misses", "Resources loaded from MySQL");
    private final Counter lookups = counter("plaudit.cache.lookups", "Likes of large resources looked up in MySQL");
    private final Counter recoveries = counter("plaudit.recoveries", "Partitions healed after Redis changed");

    private final Counter losses = counter("plaudit.data.losses", "Partitions healed after Redis had lost data");
    private final AtomicLong copiedSummaries = new AtomicLong();
    private final AtomicLong copiedBytes = new AtomicLong();

    Metrics() {
        gauge("plaudit.copy.summaries", "Summaries in the node's copy", copiedSummaries::get);
        gauge("plaudit.copy.bytes", "What they take of cache.localMegabytes", copiedBytes::get);
        gauge("plaudit.backlog.changes", "Changes that MySQL does not have yet", backlog::get);
        gauge("plaudit.backlog.age.seconds", "Age of the oldest of them", () -> backlogAgeMillis.get() / 1000.0);
        gauge("plaudit.partitions.closed", "Partitions that are recovering or halted", closedPartitions::get);
        gauge("plaudit.sockets", "Open WebSockets", sockets::get);
        new JvmMemoryMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    public void answered(String action, int status, long startedNanos) {
        requests.computeIfAbsent(action, first -> new ConcurrentHashMap<>())
                .computeIfAbsent(status, first -> requestTimer(action, status))
                .record(System.nanoTime() - startedNanos, TimeUnit.NANOSECONDS);
    }

    public void flushed(int changes, long startedNanos) {
        flushed.increment(changes);
        flushes.record(System.nanoTime() - startedNanos, TimeUnit.NANOSECONDS);
    }

    public void journal(long changes, long ageMillis, long closed) {
        backlog.set(changes);
        backlogAgeMillis.set(ageMillis);
        closedPartitions.set(closed);
    }

    public void loaded(int resources) {
        loads.increment(resources);
    }

    public void lookedUp(int likes) {
        lookups.increment(likes);
    }

    void failed(String component, FailureKind kind) {
        Counter.builder("plaudit.failures")
                .description("Failures, by where they happened and their kind")
                .tags("component", component, "kind", kind.word())
                .register(registry)
                .increment();
    }

    public void refused(String reason) {
        Counter.builder("plaudit.refusals")
                .description("Credentials, bodies and connections that were refused, by reason")
                .tag("reason", reason)
                .register(registry)
                .increment();
    }

    void degraded(String reason) {
        Counter.builder("plaudit.degraded")
                .description("Refused writes by their problem's code, and reads that were not fresh")
                .tag("reason", reason)
                .register(registry)
                .increment();
    }

    public void recovered(int partitions, boolean dataWasLost) {
        recoveries.increment(partitions);
        losses.increment(dataWasLost ? partitions : 0);
    }

    public void copyChanged(int summaries, long bytes) {
        copiedSummaries.addAndGet(summaries);
        copiedBytes.addAndGet(bytes);
    }

    public AtomicInteger sockets() {
        return sockets;
    }

    public String scrape() {
        return registry.scrape();
    }

    private Timer requestTimer(String action, int status) {
        return timer("plaudit.requests", "REST requests")
                .tags("action", action, "status", Integer.toString(status))
                .register(registry);
    }

    private static Timer.Builder timer(String name, String description) {
        return Timer.builder(name).description(description).serviceLevelObjectives(BUCKETS);
    }

    private Counter counter(String name, String description) {
        return Counter.builder(name).description(description).register(registry);
    }

    public void gauge(String name, String description, Supplier<Number> value) {
        Gauge.builder(name, value).description(description).register(registry);
    }
}
