package dev.plaudit.internal.like.admin;

import dev.plaudit.config.WebhookSettings;
import dev.plaudit.internal.like.report.EventLog;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.log.FollowerRow;
import dev.plaudit.internal.mysql.webhook.WebhookPlace;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;

/** Moves a webhook back or forward in the log. Its sender, on whichever node, finds that with its next turn. */
public record WebhookSeeker(Database database, EventLog log, List<WebhookSettings> webhooks) {
    public Future<?> seek(String name, String after) {
        FollowerRow<WebhookPlace> row = webhooks.stream()
                .filter(webhook -> webhook.name().equals(name))
                .map(WebhookPlace::row)
                .findFirst()
                .orElseThrow(() -> Problem.notFound("the settings have no webhook of that name"));
        return log.position(after)
                .compose(cursor -> database.write(session -> row.lock(session, WebhookPlace.startingAt(cursor))
                        .compose(place -> row.save(session, place, place.soughtTo(cursor)))))
                .map(Map.of("done", true));
    }
}
