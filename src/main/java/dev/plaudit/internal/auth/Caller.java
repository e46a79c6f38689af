package dev.plaudit.internal.auth;

import dev.plaudit.config.NamedKey;
import java.time.Instant;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking.
 *
 * @param key set for the holder of a key
 * @param user set for an end user or a guest
 * @param expires set for a token
 * @param scopes those that an end user's token lists
 * @param guestAddress set for a guest
 */
public record Caller(
        Category category,
        @Nullable NamedKey key,
        @Nullable String user,
        @Nullable Instant expires,
        Set<String> scopes,
        @Nullable Address guestAddress) {
    public static final Caller NOBODY = new Caller(Category.NOBODY, null, null, null, Set.of(), null);

    /**
     * Where a request comes from.
     *
     * @param subscriber what limits count by: an IPv4 address, or an IPv6 /64
     * @param mayBeProxy whether it is loopback or private while no proxy is trusted, so that all visitors may share it
     */
    public record Address(String subscriber, boolean mayBeProxy) {}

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

    /** Only a guest has limits by address, so no other caller's is worked out. */
    public Caller from(Supplier<Address> address) {
        return category == Category.GUEST ? new Caller(category, key, user, expires, scopes, address.get()) : this;
    }

    boolean hasExpired() {
        return expires != null && System.currentTimeMillis() >= expires.toEpochMilli();
    }
}
