package dev.plaudit.internal.runtime.status;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import io.vertx.core.AsyncResult;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Something that can stop working. It logs one line when it does and one when it works again, from any thread. */
public final class Outage {
    private static final Logger LOG = LoggerFactory.getLogger(Outage.class);

    private static final int MAX_DESCRIPTION_CHARS = 600;

    private record Start(Moment since, FailureKind kind, String detail) {}

    private final String subject;
    private final boolean ignoresBusy;
    private final AtomicReference<@Nullable Start> ongoing = new AtomicReference<>();
    private final Set<Object> failingWatchers = new HashSet<>();

    public Outage(String subject) {
        this(subject, false);
    }

    private Outage(String subject, boolean ignoresBusy) {
        this.subject = subject;
        this.ignoresBusy = ignoresBusy;
    }

    /** One that a lock or a slow query does not begin. Those are reported as busy. */
    public static Outage unlessBusy(String subject) {
        return new Outage(subject, true);
    }

    public void begin(Throwable cause) {
        FailureKind kind = FailureKind.of(cause);
        if (isOngoing() || (ignoresBusy && kind == FailureKind.BUSY)) {
            return;
        }
        Start start = new Start(Moment.now(), kind, describe(cause));
        if (ongoing.compareAndSet(null, start)) {
            LOG.warn("{} is unavailable: {}", subject, start.detail);
        }
    }

    public void end() {
        if (isOngoing() && ongoing.getAndSet(null) != null) {
            LOG.info("{} is back", subject);
        }
    }

    /** Follows the outcome of an attempt. */
    public void record(AsyncResult<?> outcome) {
        if (outcome.succeeded()) {
            end();
        } else {
            begin(outcome.cause());
        }
    }

    /** For something that several watch: it is out while any of them last saw it fail. */
    public synchronized void report(Object watcher, @Nullable Throwable failure) {
        if (failure != null) {
            failingWatchers.add(watcher);
            begin(failure);
        } else if (failingWatchers.remove(watcher) && failingWatchers.isEmpty()) {
            end();
        }
    }

    public boolean isOngoing() {
        return ongoing.get() != null;
    }

    /** While it lasts, when and why it began. */
    Optional<Answers.StatusProblem> asProblem(String component) {
        return Optional.ofNullable(ongoing.get())
                .map(start -> new Answers.StatusProblem(component, start.kind.word(), start.since, start.detail));
    }

    /** The words of the failure itself, which a problem keeps from callers. One line, since it may quote a user. */
    public static String describe(Throwable failure) {
        Throwable cause = failure instanceof Problem && failure.getCause() != null ? failure.getCause() : failure;
        String text = requireNonNullElse(cause.getMessage(), cause.toString());
        return text.substring(0, Math.min(text.length(), MAX_DESCRIPTION_CHARS)).replaceAll("\\p{Cntrl}", " ");
    }
}
