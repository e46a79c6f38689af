package dev.plaudit.chaos;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a client asked, and what came of it. Times are microseconds on the machine's clock, which versions also come from.
 *
 * @param ended when the client stopped waiting
 * @param answer null after a 503 or a broken connection: a write may then have happened, at any later time
 */
record Operation(
        Intent intent,
        boolean durable,
        long sent,
        long ended,
        @Nullable Answer answer) {

    enum Kind {
        LIKE,
        UNLIKE,
        READ
    }

    /** @param reaction null but for a like */
    record Intent(
            Kind kind,
            String resource,
            String user,
            @Nullable String reaction) {}

    /** @param reaction the user's afterwards; null for none */
    record Answer(
            boolean changed,
            long version,
            long count,
            @Nullable String reaction) {}

    static long now() {
        return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    }

    boolean isAnswered() {
        return answer != null;
    }

    boolean isChange() {
        return answer != null && answer.changed;
    }

    long version() {
        return requireNonNull(answer).version;
    }
}
