package dev.plaudit.internal.runtime.status;

import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts refused writes and reads that were not fresh, for the metrics and {@code /v1/status}. Safe for any thread. */
public final class DegradedAnswers {
    private static final Duration SHOWN_FOR = Duration.ofMinutes(1);

    private record Streak(Moment since, long count, Deadline shownUntil) {}

    private final Map<String, Streak> streaks = new TreeMap<>();
    private final Metrics metrics;

    DegradedAnswers(Metrics metrics) {
        this.metrics = metrics;
    }

    public void refusedWrite(Problem problem) {
        count(problem.code());
    }

    public void staleRead() {
        count("not_fresh");
    }

    /** Each reason that came up in the last minute, counted from the last such pause. */
    public synchronized List<Answers.StatusCount> current() {
        return streaks.entrySet().stream()
                .filter(each -> !each.getValue().shownUntil.hasPassed())
                .map(each -> new Answers.StatusCount(each.getKey(), each.getValue().count, each.getValue().since))
                .toList();
    }

    private synchronized void count(String reason) {
        metrics.degraded(reason);
        streaks.merge(
                reason,
                new Streak(Moment.now(), 1, Deadline.after(SHOWN_FOR)),
                (last, next) ->
                        last.shownUntil.hasPassed() ? next : new Streak(last.since, last.count + 1, next.shownUntil));
    }
}
