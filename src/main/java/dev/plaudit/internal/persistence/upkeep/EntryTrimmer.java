package dev.plaudit.internal.persistence.upkeep;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.cache.PinTimes;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Moves the older likers of entries that have outgrown {@code cache.window} into their filters. */
public final class EntryTrimmer {
    /** The sweeper finds whatever is turned away, since such an entry is pinned. */
    private static final int MAX_WAITING = 10_000;

    /** A busy entry always has a little more to trim, so each visit has an end. */
    private static final Duration MAX_VISIT = Duration.ofSeconds(2);

    private final UpkeepScripts upkeep;
    private final FilterBuilder filters;
    private final int window;
    private final Duration delay;

    /** Each with the time from which the changes that made it grow may be forgotten. */
    private final Map<Resource, Deadline> waiting = new LinkedHashMap<>();

    public EntryTrimmer(UpkeepScripts upkeep, FilterBuilder filters, Settings.Cache cache) {
        this.upkeep = upkeep;
        this.filters = filters;
        this.window = cache.window();
        this.delay = Duration.ofMillis(PinTimes.of(cache).quietMicros() * 5 / 4000);
    }

    public void trimSoon(Resource resource) {
        if (waiting.size() < MAX_WAITING) {
            waiting.putIfAbsent(resource, Deadline.after(delay));
        }
    }

    /** Trims one entry. Answers whether it did. */
    public Future<Boolean> trimNext() {
        Optional<Resource> due = waiting.entrySet().stream()
                .findFirst()
                .filter(first -> first.getValue().hasPassed())
                .map(Map.Entry::getKey);
        if (due.isEmpty()) {
            return succeededFuture(false);
        }
        waiting.remove(due.get());
        return scan(due.get(), UpkeepScripts.TrimStep.START, 0, Deadline.after(MAX_VISIT))
                .map(true);
    }

    private Future<Void> scan(Resource resource, UpkeepScripts.TrimStep after, int forgotten, Deadline visit) {
        return upkeep.trim(resource, after).compose(step -> {
            if (step.needsFilter()) {
                filters.rebuild(resource);
            }
            int total = forgotten + step.forgotten();
            if (!step.isLast() && !visit.hasPassed()) {
                return scan(resource, step, total, visit);
            }
            // The cutoff came from one page, so much may be left.
            if (total > window) {
                trimSoon(resource);
            }
            return succeededFuture();
        });
    }
}
