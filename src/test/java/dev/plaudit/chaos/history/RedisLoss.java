package dev.plaudit.chaos.history;

import java.util.Arrays;

/**
 * One partition's share of a loss of data in Redis: the only thing that excuses a missing change.
 *
 * @param safe the version up to which MySQL, or the copy that Redis went on from, is known to have had everything
 * @param began just before the data was destroyed
 * @param ended just after
 */
public record RedisLoss(int partition, long safe, long began, long ended) {

    /** @param logged the partition's versions in the log. A journal can lose only its end, never its middle. */
    public boolean mayHaveTaken(long version, long[] logged) {
        int place = Arrays.binarySearch(logged, version);
        if (place >= 0 || version <= safe || version > ended + Operation.LEAD_MICROS) {
            return false;
        }
        int next = -place - 1;
        return next == logged.length || logged[next] > began;
    }

    /** For a write whose version is not known. */
    public boolean mayHaveTaken(Operation write) {
        return !write.durable()
                && write.intent().resource().partition(Population.PARTITIONS) == partition
                && write.ended() + Operation.LEAD_MICROS > safe
                && write.sent() <= ended;
    }
}
