package dev.plaudit.internal.persistence.upkeep;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.cache.EntryScanner;
import dev.plaudit.internal.redis.cache.PinTimes;
import dev.plaudit.internal.redis.cache.UpkeepScripts;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Drops the unlikes that MySQL has from entries, and moves likers beyond {@code cache.window} into their filters. */
public final class EntryTrimmer {
    /** The sweeper finds whatever is turned away, since such an entry is pinned. */
    private static final int MAX_WAITING = 10_000;

    /** A busy entry always has a little more to trim, so each visit has an end. */
    private static final Duration MAX_VISIT = Duration.ofSeconds(2);

    private static final int MEMBERS_PER_CALL = 100;

    private final EntryScanner scanner;
    private final UpkeepScripts upkeep;
    private final FilterBuilder filters;
    private final int window;
    private final Duration delay;

    /** Each with the time from which the changes that made it grow may be forgotten. */
    private final Map<Resource, Deadline> waiting = new LinkedHashMap<>();

    public EntryTrimmer(EntryScanner scanner, UpkeepScripts upkeep, FilterBuilder filters, Settings.Cache cache) {
        this.scanner = scanner;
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
        return Futures.repeat(new TrimVisit(due.get())::trimPage).map(true);
    }

    private final class TrimVisit {
        private static final long NO_LIKER = -1;

        private final Resource resource;
        private final Deadline end = Deadline.after(MAX_VISIT);
        private @Nullable String cursor;
        private long cutoff = NO_LIKER;
        private int pages;
        private int chosen;
        private int forgotten;

        TrimVisit(Resource resource) {
            this.resource = resource;
        }

        /** Answers whether to go on. */
        Future<Boolean> trimPage() {
            return scanner.page(resource, cursor)
                    .compose(page -> {
                        cursor = page.next();
                        pages++;
                        cutoff = Math.max(cutoff, cutoffOf(page.members().values()));
                        List<String> old = page.members().entrySet().stream()
                                .filter(member -> timeOf(member.getValue()) <= cutoff)
                                .map(Map.Entry::getKey)
                                .toList();
                        chosen += old.size();
                        return Futures.sequentially(Futures.chunks(old, MEMBERS_PER_CALL), this::forget);
                    })
                    .map(done -> {
                        boolean goesOn = cursor != null && !end.hasPassed();
                        if (!goesOn && needsAnotherVisit()) {
                            trimSoon(resource);
                        }
                        return goesOn;
                    });
        }

        /**
         * A member cannot be forgotten before MySQL has its change, nor a liker while the entry lacks a filter. And the cutoff comes
         * from one page, so it leaves too many in an entry of several.
         */
        private boolean needsAnotherVisit() {
            return chosen - forgotten > window || (forgotten > window && pages > 1);
        }

        private Future<?> forget(List<String> users) {
            return upkeep.forget(resource, users, cutoff).onSuccess(step -> {
                forgotten += step.members();
                if (step.needsFilter() && cutoff != NO_LIKER) {
                    filters.rebuild(resource);
                }
            });
        }

        /**
         * The time up to which likers may go. Whoever is among the entry's newest is also among a page's, so one page can tell.
         * It keeps less than the window, so that the next few likes do not call for another visit.
         */
        private long cutoffOf(Collection<UserState> members) {
            long[] times =
                    members.stream().mapToLong(TrimVisit::timeOf).sorted().toArray();
            int last = times.length - 1 - (window - window / 4);
            return last < 0 ? NO_LIKER : times[last];
        }

        private static long timeOf(UserState member) {
            return member.likedAt() == null ? NO_LIKER : member.likedAt().micros();
        }
    }
}
