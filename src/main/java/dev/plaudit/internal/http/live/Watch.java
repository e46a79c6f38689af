package dev.plaudit.internal.http.live;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.plaudit.internal.request.bus.CountFeed;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Summary;
import io.vertx.core.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One resource that some of a verticle's sockets watch. It holds its latest count only until they all have it. */
final class Watch {
    /** Below every version. */
    private static final long NOTHING_SENT = -1;

    /** For a watcher whose subscription has not been answered yet. */
    private static final long WAITING = -2;

    private record Count(String event, @JsonUnwrapped Summary summary) {}

    private final Resource resource;
    private final Map<Watchlist.Watcher, Long> sentVersions = new HashMap<>(2);
    private long version = NOTHING_SENT;
    private Attributes attributes = Attributes.NONE;
    private @Nullable Summary latest;
    private @Nullable String frame;

    Watch(Resource resource) {
        this.resource = resource;
    }

    Set<Watchlist.Watcher> watchers() {
        return sentVersions.keySet();
    }

    /** It is sent nothing until {@link #start}. */
    void add(Watchlist.Watcher watcher) {
        sentVersions.put(watcher, WAITING);
    }

    void start(Watchlist.Watcher watcher) {
        sentVersions.replace(watcher, NOTHING_SENT);
    }

    /** Answers whether it took the count, which it does unless it knows a later one. */
    boolean update(CountFeed.WatchedCount count) {
        if (count.summary().version() < version) {
            return false;
        }
        version = count.summary().version();
        attributes = count.attributes();
        latest = count.summary();
        frame = null;
        return true;
    }

    void forgetCount() {
        latest = null;
        frame = null;
    }

    @Nullable
    Problem refusal(Watchlist.Watcher watcher) {
        return watcher.requester().refusal(attributes);
    }

    /** Answers whether it did. */
    boolean revokeIfOutOfReach(Watchlist.Watcher watcher) {
        Problem refusal = refusal(watcher);
        if (refusal != null) {
            watcher.revoke(resource, refusal);
        }
        return refusal != null;
    }

    /** Answers false if the watcher is still owed the count. No count leaves but for those who may see it. */
    boolean bringUpToDate(Watchlist.Watcher watcher) {
        Long sent = sentVersions.get(watcher);
        if (sent == null || sent >= version) {
            return true;
        }
        if (sent == WAITING || latest == null) {
            return false;
        }
        if (revokeIfOutOfReach(watcher)) {
            return true;
        }
        frame = frame == null ? Json.encode(new Count("count", latest)) : frame;
        if (!watcher.offer(frame)) {
            return false;
        }
        sentVersions.replace(watcher, version);
        return true;
    }
}
