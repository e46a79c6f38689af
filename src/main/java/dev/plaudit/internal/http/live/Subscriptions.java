package dev.plaudit.internal.http.live;

import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import io.vertx.core.Future;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What one socket watches. */
final class Subscriptions {
    static final int MAX_SUBSCRIPTIONS = 500;

    record Subscribed(int subscribed) {}

    private final Watchlist watchlist;
    private final Watchlist.Watcher watcher;
    private final Set<Resource> resources = new HashSet<>(2);
    private List<Resource> justAdded = List.of();

    Subscriptions(Watchlist watchlist, Watchlist.Watcher watcher) {
        this.watchlist = watchlist;
        this.watcher = watcher;
    }

    /** All or none. Watching starts before the read, so that no change can fall between the two. */
    Future<Subscribed> add(List<Resource> wanted) {
        List<Resource> all = wanted.stream().distinct().toList();
        List<Resource> repeated = all.stream().filter(resources::contains).toList();
        List<Resource> added =
                all.stream().filter(each -> !resources.contains(each)).toList();
        if (resources.size() + added.size() > MAX_SUBSCRIPTIONS) {
            throw Problem.invalid("resources would take this socket past " + MAX_SUBSCRIPTIONS + " subscriptions");
        }
        watchlist.budget().reserve(watcher.address(), added);
        resources.addAll(added);
        justAdded = added;
        all.forEach(resource -> watchlist.add(watcher, resource));
        return watchlist
                .read(all)
                .map(read -> checkReach(all))
                .onFailure(failure -> remove(added))
                .andThen(ended -> repeated.forEach(resource -> watchlist.remind(watcher, resource)));
    }

    /** Sends the first count of each resource that the last {@link #add} brought. */
    void sendFirstCounts() {
        justAdded.forEach(resource -> watchlist.greet(watcher, resource));
        justAdded = List.of();
    }

    Subscribed remove(List<Resource> unwanted) {
        List<Resource> held = unwanted.stream().filter(resources::remove).toList();
        held.forEach(resource -> watchlist.remove(watcher, resource));
        watchlist.budget().release(watcher.address(), held);
        return new Subscribed(resources.size());
    }

    void removeIf(Predicate<Resource> unwanted) {
        remove(resources.stream().filter(unwanted).toList());
    }

    /** After a change of caller. */
    void revokeThoseOutOfReach() {
        List.copyOf(resources).forEach(resource -> watchlist.revokeIfOutOfReach(watcher, resource));
    }

    private Subscribed checkReach(List<Resource> wanted) {
        for (Resource resource : wanted) {
            Problem refusal = watchlist.refusal(watcher, resource);
            if (refusal != null) {
                throw refusal;
            }
        }
        return new Subscribed(resources.size());
    }
}
