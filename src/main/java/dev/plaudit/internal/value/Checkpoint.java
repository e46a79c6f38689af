package dev.plaudit.internal.value;

/**
 * How far a partition has come.
 *
 * @param epoch the time of its last recovery: older cache entries are void, and no version is lower
 * @param version of a change; everything up to it is meant
 */
public record Checkpoint(int partition, long epoch, long version) {
    public boolean covers(Checkpoint other) {
        return epoch == other.epoch && version >= other.version;
    }
}
