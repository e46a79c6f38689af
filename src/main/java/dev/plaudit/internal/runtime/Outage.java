package dev.plaudit.internal.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.model.Problem;
import io.vertx.core.AsyncResult;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Something that can stop working. It logs one line when it does and one when it works again, from any thread. */
public final class Outage {
    private static final Logger LOG = LoggerFactory.getLogger(Outage.class);

    private final String subject;
    private final AtomicBoolean ongoing = new AtomicBoolean();
    private final Set<Object> witnesses = new HashSet<>();

    public Outage(String subject) {
        this.subject = subject;
    }

    public void begin(Throwable cause) {
        if (ongoing.compareAndSet(false, true)) {
            LOG.warn("{} is unavailable: {}", subject, describe(cause));
        }
    }

    public void end() {
        if (ongoing.get() && ongoing.compareAndSet(true, false)) {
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
            witnesses.add(watcher);
            begin(failure);
        } else if (witnesses.remove(watcher) && witnesses.isEmpty()) {
            end();
        }
    }

    public boolean isOngoing() {
        return ongoing.get();
    }

    /** The words of the failure itself, which a problem keeps from callers. */
    public static String describe(Throwable failure) {
        Throwable cause = failure instanceof Problem && failure.getCause() != null ? failure.getCause() : failure;
        return requireNonNullElse(cause.getMessage(), cause.toString());
    }
}
