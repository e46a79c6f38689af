package dev.plaudit.internal.auth;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking.
 *
 * @param user set for an end user or a guest
 * @param expires set for a token
 */
public record Caller(
        Kind kind, @Nullable String user, @Nullable Instant expires) {
    static final Caller BACKEND = new Caller(Kind.BACKEND, null, null);
    static final Caller READER = new Caller(Kind.READER, null, null);
    public static final Caller NOBODY = new Caller(Kind.NOBODY, null, null);

    enum Kind {
        BACKEND,
        READER,
        USER,
        GUEST,
        NOBODY
    }

    boolean hasExpired() {
        return expires != null && !Instant.now().isBefore(expires);
    }
}
