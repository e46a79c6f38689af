package dev.plaudit.internal.runtime.status;

import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where every failure is reported. Each counts in {@code plaudit_failures_total}, shows in {@code /v1/status} while it
 * recurs, and is logged in the server's own words at most every 30 s for a component and kind. Safe for any thread.
 */
public final class FailureLog {
    private static final Logger LOG = LoggerFactory.getLogger(FailureLog.class);
    private static final Duration LOG_INTERVAL = Duration.ofSeconds(30);
    private static final Duration SHOWN_FOR = Duration.ofSeconds(10);
    private static final Duration LASTING = Duration.ofMinutes(10);

    private record Cause(String component, FailureKind kind) {}

    /** @param logged the detail in the last log line */
    private record Recurrence(
            Moment since, String detail, Deadline shownUntil, String logged, Deadline nextLine, long unlogged) {}

    private final Map<Cause, Recurrence> recent = new LinkedHashMap<>();
    private final Metrics metrics;

    FailureLog(Metrics metrics) {
        this.metrics = metrics;
    }

    /** @param component a fixed word, such as {@code redis} or {@code flush}, since it labels the metric */
    public FailureKind report(String component, Throwable failure) {
        FailureKind kind = FailureKind.of(failure);
        record(new Cause(component, kind), failure);
        return kind;
    }

    /** For something that happens once and must not be missed, and that its reporter logs. It shows for ten minutes. */
    public synchronized void showLasting(String component, FailureKind kind, String detail) {
        metrics.failed(component, kind);
        recent.put(
                new Cause(component, kind),
                new Recurrence(
                        Moment.now(), detail, Deadline.after(LASTING), detail, Deadline.after(Duration.ZERO), 0));
    }

    /** For a failure whose cause has been logged already, as a store's outage has. */
    public void count(String component, FailureKind kind) {
        metrics.failed(component, kind);
    }

    /** Reports the failures of a background task. Those of a store that is away are only counted: its outage is logged. */
    public Consumer<Throwable> ofTask(String component) {
        return failure -> {
            if (FailureKind.of(failure) == FailureKind.AWAY) {
                count(component, FailureKind.AWAY);
            } else {
                report(component, failure);
            }
        };
    }

    /** The component works again, so its failures of that kind leave the status at once. */
    public synchronized void clear(String component, FailureKind kind) {
        recent.computeIfPresent(
                new Cause(component, kind),
                (cause, last) -> new Recurrence(
                        last.since,
                        last.detail,
                        Deadline.after(Duration.ZERO),
                        last.logged,
                        last.nextLine,
                        last.unlogged));
    }

    public synchronized boolean isRecurring(String component, FailureKind kind) {
        Recurrence last = recent.get(new Cause(component, kind));
        return last != null && !last.shownUntil.hasPassed();
    }

    /** The failures of the last ten seconds, and the lasting ones. */
    public synchronized List<Answers.StatusProblem> current() {
        return recent.entrySet().stream()
                .filter(each -> !each.getValue().shownUntil.hasPassed())
                .map(each -> new Answers.StatusProblem(
                        each.getKey().component,
                        each.getKey().kind.word(),
                        each.getValue().since,
                        each.getValue().detail))
                .toList();
    }

    private synchronized void record(Cause cause, Throwable failure) {
        metrics.failed(cause.component, cause.kind);
        String detail = Outage.describe(failure);
        Recurrence last = recent.get(cause);
        Deadline shownUntil = Deadline.after(SHOWN_FOR);
        Moment since = last == null || last.shownUntil.hasPassed() ? Moment.now() : last.since;
        if (last != null && !isDue(last, detail)) {
            recent.put(cause, new Recurrence(since, detail, shownUntil, last.logged, last.nextLine, last.unlogged + 1));
            return;
        }
        recent.put(cause, new Recurrence(since, detail, shownUntil, detail, Deadline.after(LOG_INTERVAL), 0));
        String repeats =
                last == null || last.unlogged == 0 ? "" : " (and " + last.unlogged + " failures since the last line)";
        if (cause.kind == FailureKind.BUG) {
            LOG.error("{} failed: {}{}", cause.component, detail, repeats, failure);
        } else {
            LOG.warn("{} failed ({}): {}{}", cause.component, cause.kind.word(), detail, repeats);
        }
    }

    /** Other words may mean another cause, which waits one second and not the whole interval. */
    private static boolean isDue(Recurrence last, String detail) {
        boolean sameWords = withoutNumbers(detail).equals(withoutNumbers(last.logged));
        return (sameWords ? last.nextLine : last.nextLine.minus(LOG_INTERVAL.minusSeconds(1))).hasPassed();
    }

    private static String withoutNumbers(String text) {
        return text.replaceAll("\\d+", "");
    }
}
