package dev.plaudit.internal.persistence.fold;

import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.fold.Scoring;
import dev.plaudit.internal.mysql.log.LoggedChange;
import dev.plaudit.model.Moment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a stretch of the log did to one resource, summed up so that a hot resource costs one row. */
final class ResourceChanges {
    final String id;
    final Map<CountKey, Counts> gains = new HashMap<>(2);

    /** Its likes after the last change. */
    long count;

    boolean hasOwner;
    boolean hasNewAttributes;

    /** In microseconds, the times of the newest like that came to have a score above 0, and of the newest that ceased to. */
    private long gainedAt = -1;

    private long lostAt = -1;

    ResourceChanges(String id) {
        this.id = id;
    }

    void add(LoggedChange change, Scoring scoring) {
        count = change.count();
        hasOwner = change.owner() != null;
        Moment time = change.likedAt();
        Map<String, Integer> before = change.before();
        if (time == null) {
            hasNewAttributes = true;
        } else if (before != null) {
            BiConsumer<String, Counts> gain = (reaction, counts) -> gains.merge(
                    new CountKey(false, change.type(), id, time.startOfHour(), reaction), counts, Counts::plus);
            Counts.ofLikes(1, change.after(), gain);
            Counts.ofLikes(-1, before, gain);
            if (scoring.scoresAboveZero(change.after())) {
                gainedAt = Math.max(gainedAt, time.micros());
            } else if (scoring.scoresAboveZero(before)) {
                lostAt = Math.max(lostAt, time.micros());
            }
        }
    }

    /** The time of its newest like with a score above 0, given what that was before; null if it has to be looked up. */
    @Nullable
    Moment newestLike(@Nullable Moment before) {
        long newest = Math.max(gainedAt, before == null ? -1 : before.micros());
        return newest > lostAt ? new Moment(newest) : null;
    }
}
