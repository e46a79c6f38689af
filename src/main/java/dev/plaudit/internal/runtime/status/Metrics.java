package dev.plaudit.internal.runtime.status;

import dev.plaudit.internal.runtime.telemetry.PoolUsage;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmHeapPressureMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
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

/** Every metric of a node. Labels come from fixed sets: never from what a caller sent. */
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

    private final Counter copyHits = counter("plaudit.copy.hits", "Summaries answered from the node's copy");
    private final Counter copyMisses = counter("plaudit.copy.misses", "Summaries read from Redis");
    private final Counter copyRestarts = counter("plaudit.copy.restarts", "Times that a partition's copy was dropped");
    private final Counter commitConflicts =
            counter("plaudit.commit.conflicts", "Writes decided again, since what they assumed was not so");
    private final Counter conflicts = counter("plaudit.mysql.conflicts", "Transactions run again after a conflict");
    private final Counter unlogged = counter("plaudit.access.log.dropped", "Lines that the access log had no room for");
    private final Map<String, PoolUsage> pools = new ConcurrentHashMap<>();
    private final AtomicInteger redisCallsOut = new AtomicInteger();
    private final Timer redisCalls =
            timer("plaudit.redis.calls", "Script calls").register(registry);

    Metrics() {

        gauge("plaudit.redis.calls.pending", "Script calls that Redis has yet to answer", redisCallsOut::get);
        gauge("plaudit.backlog.changes", "Changes that MySQL does not have yet", backlog::get);
        gauge("plaudit.backlog.age.seconds", "Age of the oldest of them", () -> backlogAgeMillis.get() / 1000.0);
        gauge("plaudit.partitions.closed", "Partitions that are recovering or halted", closedPartitions::get);
        gauge("plaudit.sockets", "Open WebSockets and bridge connections", sockets::get);
        new JvmMemoryMetrics().bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
    }

    /** The JVM tells of its collections until the result is closed. */
    public AutoCloseable watchGarbageCollection() {
        JvmGcMetrics collections = new JvmGcMetrics();
        JvmHeapPressureMetrics pressure = new JvmHeapPressureMetrics();
        collections.bindTo(registry);
        pressure.bindTo(registry);
        return () -> {
            collections.close();
            pressure.close();
        };
    }

    public Timer eventLoopDelay(String loop) {
        return timer("plaudit.event.loop.delay", "How long work waits for an event loop")
                .tag("loop", loop)
                .register(registry);
    }

    public PoolUsage pool(String name) {
        return pools.computeIfAbsent(name, first -> {
            PoolUsage usage = new PoolUsage();
            gauge("plaudit.mysql.pool.max", "Connections that a pool may open", usage.max()::get, "pool", name);
            gauge("plaudit.mysql.pool.in.use", "Connections that are at work", usage.inUse()::get, "pool", name);
            gauge(
                    "plaudit.mysql.pool.waiting",
                    "Callers who wait for a connection",
                    usage.waiting()::get,
                    "pool",
                    name);
            return usage;
        });
    }

    /** Vert.x closes a verticle's pools without telling their users. */
    public void allPoolsClosed() {
        pools.values().forEach(usage -> usage.max().set(0));
    }

    public void commitConflicted() {
        commitConflicts.increment();
    }

    public void conflicted() {
        conflicts.increment();
    }

    /** Answers with the time to give {@link #redisCallEnded}. */
    public long redisCallBegan() {
        redisCallsOut.incrementAndGet();
        return System.nanoTime();
    }

    public void redisCallEnded(long beganNanos) {
        redisCallsOut.decrementAndGet();
        redisCalls.record(System.nanoTime() - beganNanos, TimeUnit.NANOSECONDS);
    }

    public void accessLineDropped() {
        unlogged.increment();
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
        counter(
                        "plaudit.failures",
                        "Failures, by where they happened and their kind",
                        "component",
                        component,
                        "kind",
                        kind.word())
                .increment();
    }

    public void refused(String reason) {
        counter(
                        "plaudit.refusals",
                        "Credentials, bodies and connections that were refused, by reason",
                        "reason",
                        reason)
                .increment();
    }

    void degraded(String reason) {
        counter(
                        "plaudit.degraded",
                        "Refused writes by their problem's code, and reads that were not fresh",
                        "reason",
                        reason)
                .increment();
    }

    public void recovered(int partitions, boolean dataWasLost) {
        recoveries.increment(partitions);
        losses.increment(dataWasLost ? partitions : 0);
    }

    public void copyAnswered(int hits, int misses) {
        copyHits.increment(hits);
        copyMisses.increment(misses);
    }

    public void copyRestarted() {
        copyRestarts.increment();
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

    /** @param tags names and values in turn */
    public Counter counter(String name, String description, String... tags) {
        return Counter.builder(name).description(description).tags(tags).register(registry);
    }

    /**
     * Replaces an earlier one of that name and those tags.
     *
     * @param tags names and values in turn
     */
    public void gauge(String name, String description, Supplier<Number> value, String... tags) {
        registry.find(name).tags(tags).gauges().forEach(registry::remove);
        Gauge.builder(name, value).description(description).tags(tags).register(registry);
    }
}
