package dev.plaudit.internal.like.write;

import dev.plaudit.internal.like.backpressure.BacklogTracker;
import dev.plaudit.internal.redis.cache.WriteScript;
import dev.plaudit.internal.request.bus.ChangePublisher;
import dev.plaudit.internal.value.ResourceEdit;
import dev.plaudit.model.Change;
import dev.plaudit.model.Summary;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;

/** Passes on what each script call did: backlogs to the throttle, and changes to the bus, a moment's worth at a time. */
public final class ChangeAnnouncer implements WriteScript.Observer {
    private static final long GATHER_MILLIS = 25;

    private final Vertx vertx;
    private final BacklogTracker backlog;
    private final ChangePublisher news;
    private List<ResourceEdit> unannounced = new ArrayList<>();

    public ChangeAnnouncer(Vertx vertx, BacklogTracker backlog, ChangePublisher news) {
        this.vertx = vertx;
        this.backlog = backlog;
        this.news = news;
    }

    @Override
    public long room(List<Integer> partitions) {
        return backlog.room(partitions);
    }

    @Override
    public void backlog(int partition, long changes) {
        backlog.heard(partition, changes);
    }

    @Override
    public void edited(ResourceEdit edit) {
        if (edit.resource().isProfile()) {
            return;
        }
        if (unannounced.isEmpty()) {
            vertx.setTimer(GATHER_MILLIS, later -> announce());
        }
        unannounced.add(edit);
    }

    public void announce() {
        List<Change> changes = new ArrayList<>();
        List<Summary> summaries = new ArrayList<>();
        for (ResourceEdit edit : unannounced) {
            changes.addAll(edit.changes());
            summaries.add(edit.after().summary(edit.resource()));
        }
        unannounced = new ArrayList<>();
        if (!changes.isEmpty()) {
            news.publish(changes, summaries);
        }
    }
}
