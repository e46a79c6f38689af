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
        List<Resource> added = wanted.stream()
                .distinct()
                .filter(each -> !resources.contains(each))
                .toList();
        if (resources.size() + added.size() > MAX_SUBSCRIPTIONS) {
            throw Problem.invalid("resources would take this socket past " + MAX_SUBSCRIPTIONS + " subscriptions");
        }
        wanted.stream().filter(resources::contains).forEach(resource -> watchlist.remind(watcher, resource));
        resources.addAll(added);
        justAdded = added;
        added.forEach(resource -> watchlist.add(watcher, resource));
        return watchlist.read(added).onFailure(failure -> remove(added)).map(read -> new Subscribed(resources.size()));
    }

    /** Sends the first count of each resource that the last {@link #add} brought. */
    void sendFirstCounts() {
        justAdded.forEach(resource -> watchlist.greet(watcher, resource));
        justAdded = List.of();
    }

    Subscribed remove(List<Resource> unwanted) {
        for (Resource resource : unwanted) {
            resources.remove(resource);
            watchlist.remove(watcher, resource);
        }
        return new Subscribed(resources.size());
    }

    void removeIf(Predicate<Resource> unwanted) {
        remove(resources.stream().filter(unwanted).toList());
    }
}
