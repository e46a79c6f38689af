package dev.plaudit.internal.redis.cache;

import dev.plaudit.config.Settings;

/**
 * How long a change keeps its entry pinned. Pinning and releasing take six commands, so an entry that users change
 * now and then stays pinned between their likes.
 *
 * @param whenCrowdedMicros in place of {@code afterUserMicros}, while a partition has too many pins; an entry is idle after half of it
 * @param afterBulkMicros for the change of an import or an admin call, whose entry is deleted afterwards
 * @param quietMicros how long a flushed change stays in a large entry, or a lookup in MySQL could be out of date each time
 *     that it came back
 */
public record PinTimes(long afterUserMicros, long whenCrowdedMicros, long afterBulkMicros, long quietMicros) {
    public static PinTimes of(Settings.Cache cache) {
        long ttl = cache.ttl().toMillis() * 1000;
        long least = Math.min(10_000_000, ttl);
        return new PinTimes(
                Math.max(least, Math.min(60_000_000, ttl / 100)),
                least,
                Math.min(2_000_000, ttl),
                Math.min(1_000_000, ttl / 2));
    }
}
