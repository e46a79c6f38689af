package dev.plaudit.internal.persistence.fold;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.fold.CountKey;
import dev.plaudit.internal.mysql.fold.Counts;
import dev.plaudit.internal.mysql.fold.LoggedChange;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a stretch of the log did to the resources of one type, summed up so that a hot resource costs one row. */
final class TypeChanges {

    /** Each resource's last change, which has its count and its owner. */
    final Map<String, LoggedChange> last = new HashMap<>();

    /** In the order of the log, in which an import's keys are nearly sorted already. */
    final Map<CountKey, Counts> gains = new LinkedHashMap<>();

    /** The newest new like of each resource that has one. */
    final Map<String, Moment> likedAt = new HashMap<>();

    final Set<String> withNewAttributes = new TreeSet<>();

    /** Whether the log left out what some change replaced. */
    boolean incomplete;

    void add(LoggedChange change) {
        String id = change.resource().id();
        last.put(id, change);
        Moment time = change.likedAt();
        Map<String, Counts> lost = change.lost();
        if (time == null) {
            withNewAttributes.add(id);
        } else if (lost == null) {
            incomplete = true;
        } else {
            count(change.resource(), time, change.gained(), 1);
            count(change.resource(), time, lost, -1);
            if (lost.isEmpty()) {
                likedAt.merge(id, time, (one, other) -> one.micros() > other.micros() ? one : other);
            }
        }
    }

    @Nullable
    String owner(String id) {
        return requireNonNull(last.get(id)).owner();
    }

    private void count(Resource resource, Moment time, Map<String, Counts> like, int sign) {
        like.forEach((reaction, counts) -> gains.merge(
                new CountKey(false, resource.type(), resource.id(), time.startOfHour(), reaction),
                counts.times(sign),
                Counts::plus));
    }
}
