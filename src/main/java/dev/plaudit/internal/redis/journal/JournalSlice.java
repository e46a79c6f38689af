package dev.plaudit.internal.redis.journal;

import dev.plaudit.internal.value.write.Edits;

/**
 * A stretch of one journal with no gap in it.
 *
 * @param follows the version that it continues; with no entries, the journal's end
 * @param ends the version of its last change
 */
public record JournalSlice(long follows, long ends, Edits edits) {
    public boolean isEmpty() {
        return ends == follows;
    }
}
