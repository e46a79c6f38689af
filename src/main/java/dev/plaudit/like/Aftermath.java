package dev.plaudit.like;

import dev.plaudit.bus.News;
import dev.plaudit.model.Change;
import dev.plaudit.model.Edit;
import dev.plaudit.model.Summary;
import dev.plaudit.redis.OpsScript;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;

/** Passes on what each script call did: backlogs to the throttle, and changes to the bus, a moment's worth at a time. */
final class Aftermath implements OpsScript.Observer {
    private static final long GATHER_MILLIS = 25;

    private final Vertx vertx;
    private final Backlog backlog;
    private final News news;
    private List<Edit> unannounced = new ArrayList<>();

    Aftermath(Vertx vertx, Backlog backlog, News news) {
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
    public void edited(Edit edit) {
        if (edit.resource().isProfile()) {
            return;
        }
        if (unannounced.isEmpty()) {
            vertx.setTimer(GATHER_MILLIS, later -> announce());
        }
        unannounced.add(edit);
    }

    void announce() {
        List<Change> changes = new ArrayList<>();
        List<Summary> summaries = new ArrayList<>();
        for (Edit edit : unannounced) {
            changes.addAll(edit.changes());
            summaries.add(edit.after().summary(edit.resource()));
        }
        unannounced = new ArrayList<>();
        if (!changes.isEmpty()) {
            news.publish(changes, summaries);
        }
    }
}
