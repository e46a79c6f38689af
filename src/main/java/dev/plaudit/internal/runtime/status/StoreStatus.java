package dev.plaudit.internal.runtime.status;

import dev.plaudit.model.Answers;
import dev.plaudit.model.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What one node last saw of Redis and MySQL, and what callers are told when either fails. */
public final class StoreStatus {
    private final Outage redis = new Outage("Redis");
    private final Outage redisMemory = new Outage("Free memory in Redis");
    private final Outage mysql = new Outage("MySQL");
    private final Outage flush = Outage.unlessBusy("Writing to MySQL");
    private final Outage agreement = new Outage("Agreement between Redis and MySQL");
    private final FailureLog failures;

    StoreStatus(FailureLog failures, Metrics metrics) {
        this.failures = failures;
        metrics.gauge("plaudit.redis.up", "Whether Redis answers", () -> redis.isOngoing() ? 0 : 1);
        metrics.gauge(
                "plaudit.mysql.up",
                "Whether MySQL answers and takes writes",
                () -> mysql.isOngoing() || agreement.isOngoing() || flush.isOngoing() ? 0 : 1);
    }

    public Outage redisOutage() {
        return redis;
    }

    public Outage redisMemory() {
        return redisMemory;
    }

    public Outage mysqlOutage() {
        return mysql;
    }

    /** MySQL may answer and still take no writes. */
    public Outage flush() {
        return flush;
    }

    /** Out while MySQL is behind what Redis has already written to it. */
    public Outage agreement() {
        return agreement;
    }

    /** Reports a failed Redis command, and returns what its caller is told. */
    public Problem redisFailed(Throwable failure) {
        return failed("Redis", redis, failure);
    }

    /** Reports failed work in MySQL, and returns what its caller is told. */
    public Problem mysqlFailed(Throwable failure) {
        return failed("MySQL", mysql, failure);
    }

    public String redisState() {
        return redis.isOngoing() ? "down" : redisMemory.isOngoing() ? "full" : recentState("redis");
    }

    public String mysqlState() {
        if (mysql.isOngoing()) {
            return "down";
        }
        return agreement.isOngoing() ? "behind" : flush.isOngoing() ? "unwritable" : recentState("mysql");
    }

    /** The outages that last, and the other failures of the last seconds. One for each component and kind. */
    public List<Answers.StatusProblem> problems() {
        Stream<Answers.StatusProblem> outages = Stream.of(
                        redis.asProblem("redis"),
                        redisMemory.asProblem("redis"),
                        mysql.asProblem("mysql"),
                        agreement.asProblem("mysql"),
                        flush.asProblem("mysql"))
                .flatMap(Optional::stream);
        Map<List<String>, Answers.StatusProblem> problems = new LinkedHashMap<>();
        Stream.concat(outages, failures.current().stream())
                .forEach(problem -> problems.merge(
                        List.of(problem.component(), problem.kind()),
                        problem,
                        (first, last) -> new Answers.StatusProblem(
                                first.component(), first.kind(), first.since(), last.detail())));
        return List.copyOf(problems.values());
    }

    private String recentState(String store) {
        return Stream.of(FailureKind.REFUSING, FailureKind.BUSY)
                .filter(kind -> failures.isRecurring(store, kind))
                .map(FailureKind::word)
                .findFirst()
                .orElse("up");
    }

    private Problem failed(String store, Outage outage, Throwable failure) {
        String component = store.toLowerCase(Locale.ROOT);
        FailureKind kind = FailureKind.of(failure);
        if (kind == FailureKind.BUSY && outage.isOngoing()) {
            // What queued up behind a silent server says nothing of its load.
            kind = FailureKind.AWAY;
        }
        if (kind == FailureKind.AWAY && outage.isOngoing()) {
            failures.count(component, kind);
        } else {
            failures.report(component, failure);
        }
        return switch (kind) {
            case BUSY -> Problem.unavailable(store + " is busy", failure);
            case AWAY -> Problem.unavailable(store + " is unavailable", failure);
            case REFUSING -> Problem.unavailable(store + " refused the request: see /v1/status", failure);
            case BUG -> Problem.internal(failure);
        };
    }
}
