package dev.plaudit.model;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A resource's numbers at one version. The count is the sum of the reactions, so the two cannot disagree. */
public record Tally(long version, @Nullable String owner, Map<String, Long> reactions) {
    public static final Tally NONE = new Tally(0, null, Map.of());

    public long count() {
        long count = 0;
        for (long each : reactions.values()) {
            count += each;
        }
        return count;
    }

    /** After one user's reaction went from one thing to another; null stands for no like. */
    public Tally moved(long newVersion, @Nullable String from, @Nullable String to) {
        Map<String, Long> moved = new TreeMap<>(reactions);
        if (from != null) {
            moved.computeIfPresent(from, (reaction, count) -> count > 1 ? count - 1 : null);
        }
        if (to != null) {
            moved.merge(to, 1L, Long::sum);
        }
        return new Tally(newVersion, owner, moved);
    }

    public Summary summary(Resource resource) {
        return new Summary(resource.type(), resource.id(), count(), reactions, version);
    }
}
