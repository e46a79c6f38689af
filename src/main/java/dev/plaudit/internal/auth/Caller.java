package dev.plaudit.internal.auth;

import dev.plaudit.config.NamedKey;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking.
 *
 * @param key set for the holder of a key
 * @param user set for an end user or a guest
 * @param expires set for a token
 */
public record Caller(
        Category category,
        @Nullable NamedKey key,
        @Nullable String user,
        @Nullable Instant expires) {
    public static final Caller NOBODY = new Caller(Category.NOBODY, null, null, null);

    enum Category {
        /** One of {@code auth.apiKeys} or {@code auth.keys}. */
        KEY,
        /** One of {@code auth.readKeys}. */
        READ_KEY,
        USER,
        GUEST,
        NOBODY
    }

    public boolean hasKey() {
        return key != null;
    }

    boolean hasExpired() {
        return expires != null && System.currentTimeMillis() >= expires.toEpochMilli();
    }
}
