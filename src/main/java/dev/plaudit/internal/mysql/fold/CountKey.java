package dev.plaudit.internal.mysql.fold;

import dev.plaudit.model.Moment;

/**
 * One row of the counts by hour or by day.
 *
 * @param id a resource, or an owner of resources of that type
 * @param reaction empty in an owner's row of format 2, which counts only likes
 */
public record CountKey(boolean ofOwner, String type, String id, Moment start, String reaction) {
    /** The key of the whole day, if this one starts before that midnight. */
    public CountKey byDayBefore(Moment midnight) {
        return start.micros() < midnight.micros()
                ? new CountKey(ofOwner, type, id, start.startOfDay(), reaction)
                : this;
    }
}
