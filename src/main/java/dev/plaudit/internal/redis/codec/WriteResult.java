package dev.plaudit.internal.redis.codec;

import dev.plaudit.model.Stance;
import dev.plaudit.model.Tally;

/**
 * One thing that happened to an op.
 *
 * @param op its number within the run, from 1
 * @param stance the like afterwards
 * @param tally the resource afterwards
 */
public record WriteResult(int op, Kind kind, Stance stance, Tally tally) {

    /** In the order of {@code apply_ops.lua}. The first four are part of the journal's format. */
    public enum Kind {
        LIKED,
        UNLIKED,
        REACTED,
        OWNED,
        UNCHANGED,
        /** Only MySQL knows whether the user likes it. */
        NEEDS_FACT,
        /** The entry is missing, or bare where a user asks. */
        NEEDS_LOAD,
        /** An earlier op that it must follow was not decided. */
        SKIPPED,
        NO_ROOM,
        CLOSED;

        public boolean isChange() {
            return compareTo(UNCHANGED) < 0;
        }

        public boolean isDecided() {
            return compareTo(UNCHANGED) <= 0;
        }
    }
}
