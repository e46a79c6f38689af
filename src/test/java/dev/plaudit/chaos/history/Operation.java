package dev.plaudit.chaos.history;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a client asked, and what came of it. Times are microseconds on the machine's clock, which versions also come from.
 *
 * @param ended when the client stopped waiting
 * @param answer null after a 503 or a broken connection
 * @param got503 if so, it may have happened, but not after it ended. After a broken connection it may happen any time.
 */
public record Operation(
        Intent intent,
        boolean durable,
        long sent,
        long ended,
        @Nullable ShownState answer,
        boolean got503) {
    /** A script gives each change its own microsecond, so versions can run a little ahead of the clock. */
    public static final long LEAD_MICROS = 2000;

    public static long now() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    public boolean isAnswered() {
        return answer != null;
    }

    public boolean isChange() {
        return answer != null && answer.changed();
    }

    public boolean isSuperseded() {
        return answer != null && answer.superseded();
    }

    public long version() {
        return requireNonNull(answer).version();
    }

    public boolean wasRefusedBefore(long version) {
        return got503 && ended + LEAD_MICROS < version;
    }
}
