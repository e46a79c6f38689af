package dev.plaudit.internal.like.write;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.internal.redis.codec.ProfileEntries;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Resource;

/** The attributes that resources had when this verticle last wrote to them. They serve only as guesses. */
final class AttributeHints {
    private static final int BYTES_PER_HINT = 500;

    private final Cache<Resource, Tally> hints;

    AttributeHints(long bytes) {
        this.hints = Caffeine.newBuilder()
                .maximumSize(bytes / BYTES_PER_HINT)
                .executor(Runnable::run)
                .build();
    }

    /** With no likes, and at version 0. */
    Tally guess(Resource resource) {
        Tally hint = hints.estimatedSize() == 0 ? null : hints.getIfPresent(resource);
        return hint == null ? Tally.NONE : hint;
    }

    /** A freeze is left out, since only Redis's clock says whether it still holds. */
    void saw(Resource resource, Tally tally) {
        if (tally.hasAttributes() && tally.frozenUntil() == null && !ProfileEntries.holdsAProfile(resource)) {
            hints.put(resource, tally.withoutLikes());
        } else {
            hints.invalidate(resource);
        }
    }
}
