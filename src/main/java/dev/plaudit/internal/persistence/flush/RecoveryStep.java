package dev.plaudit.internal.persistence.flush;

import dev.plaudit.internal.redis.journal.JournalSlice;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.value.Checkpoint;

/**
 * What to do next with a partition, decided under its lock. Recovery is fence, flush what continues, store the epoch, open: each step
 * leaves a state from which any node can take the next.
 */
public enum RecoveryStep {
    /** MySQL has everything. */
    UP_TO_DATE,
    /** The journal continues MySQL's checkpoint. */
    FLUSH,
    /** Redis may have gone back in time: stop it serving, and have it pick a new epoch. */
    FENCE,
    /** Nothing more can be saved: give MySQL the new epoch, which shuts out the old journal for good. */
    STORE_EPOCH,
    /** MySQL has the new epoch: give it to Redis, which voids the cache. */
    OPEN,
    /** MySQL has lost what Redis no longer holds. Going on would mix two histories, so a person must choose. */
    HALT;

    static RecoveryStep next(Checkpoint stored, Marker marker, JournalSlice slice) {
        // No entry of an older epoch can follow the checkpoint, so this holds even if the marker was lost.
        boolean continues = slice.follows() == stored.version();
        if (marker.applied() > stored.version()) {
            return HALT;
        }
        if (marker.atHome() && marker.fence() == stored.epoch() && marker.epoch() < stored.epoch()) {
            return OPEN;
        }
        if (marker.isOpen() && marker.epoch() == stored.epoch() && continues) {
            return slice.isEmpty() ? UP_TO_DATE : FLUSH;
        }
        if (!marker.atHome() || marker.fence() <= stored.version()) {
            return FENCE;
        }
        return continues && !slice.isEmpty() ? FLUSH : STORE_EPOCH;
    }
}
