package dev.plaudit.internal.mysql.fold;

import dev.plaudit.model.Moment;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of the counts by hour or by day.
 *
 * @param id a resource, or an owner of resources of that type
 * @param reaction empty for an owner, whose rows count only likes
 */
public record CountKey(boolean ofOwner, String type, String id, Moment start, String reaction)
        implements Comparable<CountKey> {

    /** Adds a resource's counts under this key to those of its owner, if it has one. */
    public void credit(@Nullable String owner, Counts counts, Map<CountKey, Counts> gains) {
        if (owner != null) {
            gains.merge(new CountKey(true, type, owner, start, ""), new Counts(counts.likes(), 0, 0), Counts::plus);
        }
    }

    /** The key of the whole day, if this one starts before that midnight. */
    public CountKey byDayBefore(Moment midnight) {
        return start.micros() < midnight.micros()
                ? new CountKey(ofOwner, type, id, start.startOfDay(), reaction)
                : this;
    }

    /** Written out, since a fold may sort 100,000 keys on an event loop, and a chain of comparators is slow. */
    @Override
    public int compareTo(CountKey other) {
        int order = Boolean.compare(ofOwner, other.ofOwner);
        order = order != 0 ? order : type.compareTo(other.type);
        order = order != 0 ? order : id.compareTo(other.id);
        order = order != 0 ? order : Long.compare(start.micros(), other.start.micros());
        return order != 0 ? order : reaction.compareTo(other.reaction);
    }
}
