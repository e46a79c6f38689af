package dev.plaudit.internal.mysql.webhook;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.WebhookSettings;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Word;
import io.vertx.core.Future;
import java.util.List;

/**
 * The next changes that a webhook is to get.
 *
 * @param place just before the first of them; if there are none, past what was searched
 * @param endsStretch whether no other change matches up to the place's {@code until}
 * @param skipped whether {@code log.retention} has deleted changes that the webhook had not reached
 * @param logGoesOn whether the log has changes past {@code until}
 */
public record WaitingChanges(
        WebhookPlace place, List<LogRows.Entry> entries, boolean endsStretch, boolean skipped, boolean logGoesOn) {
    /** Bounds a read, however few changes match. */
    private static final int CHANGES_PER_STRETCH = 10_000;

    /** @param session on a snapshot, so that a purge cannot come between the log's bounds and its rows */
    public static Future<WaitingChanges> read(
            SqlSession session, WebhookSettings webhook, WebhookPlace place, Moment now, int limit) {
        return LogRows.bounds(session).compose(log -> {
            long from = Math.max(place.position(), log.purged());
            boolean skipped = from > place.position();
            WebhookPlace noted = skipped ? place.withHealth(place.health().skipped(now)) : place;
            Future<Long> end = from < place.until()
                    ? succeededFuture(place.until())
                    : LogRows.endOfStretch(session, from, Math.max(from, log.head()), CHANGES_PER_STRETCH);
            return end.compose(until -> matching(session, webhook, from, until, limit)
                    .map(entries -> new WaitingChanges(
                            entries.isEmpty()
                                    ? noted.withStretch(until, until)
                                            .withHealth(noted.health().recovered())
                                    : noted.withStretch(entries.get(0).position() - 1, until),
                            entries,
                            entries.size() < limit,
                            skipped,
                            until < log.head())));
        });
    }

    private static Future<List<LogRows.Entry>> matching(
            SqlSession session, WebhookSettings webhook, long after, long until, int limit) {
        return LogRows.read(
                session,
                sql -> sql.add("WHERE seq > ? AND seq <= ?", after, until)
                        .add("AND op")
                        .in(webhook.ops().stream().map(Word::word).toList())
                        .add("AND source")
                        .in(webhook.sources().stream().map(Word::word).toList())
                        .inIfSet("AND type", webhook.types())
                        .add("ORDER BY seq LIMIT ?", limit));
    }
}
