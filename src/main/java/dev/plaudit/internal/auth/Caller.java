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
        Role role, @Nullable String user, @Nullable Instant expires) {
    static final Caller BACKEND = new Caller(Role.BACKEND, null, null);
    static final Caller READER = new Caller(Role.READER, null, null);
    public static final Caller NOBODY = new Caller(Role.NOBODY, null, null);

    enum Role {
        BACKEND,
        READER,
        USER,
        GUEST,
        NOBODY
    }

    public boolean hasKey() {
        return role == Role.BACKEND || role == Role.READER;
    }

    boolean hasExpired() {
        return expires != null && System.currentTimeMillis() >= expires.toEpochMilli();
    }
}
