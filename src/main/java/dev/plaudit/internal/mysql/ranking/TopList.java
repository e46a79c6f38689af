package dev.plaudit.internal.mysql.ranking;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.mysql.IdRange;
import dev.plaudit.internal.mysql.fold.Figures;
import dev.plaudit.internal.value.query.Paging;
import dev.plaudit.model.Moment;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The leaders of one top list. It holds twice as many as anyone may ask for, each with exact numbers, and a floor that no
 * other resource ranks above. It stays so as long as every resource that changes is offered to it, and is filled by a
 * scan that offers them all.
 */
public final class TopList {

    public static final int CAPACITY = 2 * Paging.MAX_LIMIT;

    /** When unlikes leave fewer, a scan looks for more, and has time to end before the spare ones are gone too. */
    private static final int REFILL_BELOW = CAPACITY * 3 / 4;

    /**
     * @param since the window's start, or {@link #ALL_TIME}
     * @param measure {@link #LIKES}, {@link #SCORE}, or a reaction's {@link #measureOf}
     * @param ofOwners whether it lists owners, for which all that is said here of resources holds too
     */
    public record ListKey(Moment since, String measure, boolean ofOwners) {

        public static final Moment ALL_TIME = new Moment(0);
        public static final String LIKES = "likes";
        public static final String SCORE = "score";

        private static final String REACTION = "reaction:";

        public static String measureOf(String reaction) {
            return REACTION + reaction;
        }

        public boolean isAllTime() {
            return since.equals(ALL_TIME);
        }
    }

    /** @param likes in a reaction's list, those that hold it */
    public record Leader(String id, long likes, long score) {}

    /**
     * @param id tells it from an earlier or a later scan of the same list
     * @param after the last id that has been offered
     * @param ceiling what no resource ranks above that has yet to be offered; null if that is not known
     */
    public record Scan(long id, String after, @Nullable Leader ceiling) {
        static Scan start(@Nullable Leader ceiling) {
            return new Scan(ThreadLocalRandom.current().nextLong(), "", ceiling);
        }
    }

    /** The list as it is stored. */
    record State(
            List<Leader> leaders,
            @Nullable Leader floor,
            @Nullable Scan scan,
            boolean usable) {}

    private final ListKey key;
    private final Comparator<Leader> bestFirst;
    private final NavigableSet<Leader> leaders;
    private final Map<String, Leader> byId = new HashMap<>();
    private @Nullable Leader floor;
    private @Nullable Scan scan;
    private boolean usable;

    TopList(ListKey key, State state) {
        ToLongFunction<Leader> value = key.measure.equals(ListKey.SCORE) ? Leader::score : Leader::likes;
        this.key = key;
        this.bestFirst = Comparator.comparingLong(value).reversed().thenComparing(Leader::id, IdRange::compare);
        this.leaders = new TreeSet<>(bestFirst);
        this.floor = state.floor;
        this.scan = state.scan;
        this.usable = state.usable;
        state.leaders.forEach(this::add);
    }

    /** A list that its first scan has yet to fill. */
    public static TopList unscanned(ListKey key) {
        return new TopList(key, new State(List.of(), null, Scan.start(null), false));
    }

    /** The list of a type that has no resources. */
    public static TopList empty(ListKey key) {
        return new TopList(key, new State(List.of(), null, null, true));
    }

    public ListKey key() {
        return key;
    }

    /** The scan that is under way, if any. */
    public @Nullable Scan scan() {
        return scan;
    }

    /** False until its first scan has ended. */
    public boolean isUsable() {
        return usable;
    }

    public Set<String> ids() {
        return byId.keySet();
    }

    public List<Leader> first(int limit) {
        return leaders.stream().limit(limit).toList();
    }

    /** Whether no other resource can belong among the {@link #first} so many. */
    public boolean isExact(int limit) {
        boolean hasEnough = leaders.size() >= limit;
        if (scan == null) {
            return hasEnough || floor == null;
        }
        return hasEnough && scan.ceiling != null && isAbove(first(limit).get(limit - 1), scan.ceiling);
    }

    /** Whether an offer can change it, of a resource that has no more than these likes in its window. */
    public boolean mayChange(String id, Figures atMost) {
        return byId.containsKey(id) || isAbove(new Leader(id, likes(atMost), atMost.up()), floor);
    }

    /** Whether it holds that id anywhere but among its leaders. */
    public boolean mentions(String id) {
        Stream<@Nullable Leader> bounds = Stream.of(floor, scan == null ? null : scan.ceiling);
        return bounds.anyMatch(bound -> bound != null && bound.id.equals(id))
                || (scan != null && scan.after.equals(id));
    }

    /** Takes the floor of a copy that has been offered more, so that it need not be offered what the copy has turned down. */
    public void raiseFloorTo(TopList copy) {
        if (copy.floor != null && isAbove(copy.floor, floor)) {
            floor = copy.floor;
            while (!leaders.isEmpty() && !isAbove(leaders.last(), floor)) {
                byId.remove(requireNonNull(leaders.pollLast()).id);
            }
        }
    }

    /** Answers whether that changed the list. */
    public boolean offer(String id, Figures figures) {
        Leader offered = new Leader(id, likes(figures), figures.score());
        Leader old = byId.remove(id);
        if (old != null) {
            leaders.remove(old);
        }
        boolean isListed = offered.likes > 0 || (key.measure.equals(ListKey.SCORE) && offered.score != 0);
        if (!isListed || !isAbove(offered, floor)) {
            return old != null;
        }
        add(offered);
        if (leaders.size() > CAPACITY) {
            floor = requireNonNull(leaders.pollLast());
            byId.remove(floor.id);
        }
        return !offered.equals(old);
    }

    /** Starts a scan if too few leaders are left. */
    public void refillIfShort() {
        if (scan == null && floor != null && leaders.size() < REFILL_BELOW) {
            scan = Scan.start(floor);
            floor = null;
        }
    }

    /** For when resources have changed their ranks without being offered. */
    public void rescan() {
        scan = Scan.start(null);
        floor = null;
    }

    /** Notes that every resource in the range has been offered. */
    public void scanned(IdRange range) {
        if (scan != null) {
            scan = range.upTo() == null ? null : new Scan(scan.id, range.upTo(), scan.ceiling);
            usable |= scan == null;
        }
    }

    State state() {
        return new State(List.copyOf(leaders), floor, scan, usable);
    }

    private long likes(Figures figures) {
        return key.measure.startsWith(ListKey.REACTION)
                ? figures.users().getOrDefault(key.measure.substring(ListKey.REACTION.length()), 0L)
                : figures.likes();
    }

    private boolean isAbove(Leader one, @Nullable Leader other) {
        return other == null || bestFirst.compare(one, other) < 0;
    }

    private void add(Leader leader) {
        leaders.add(leader);
        byId.put(leader.id, leader);
    }
}
