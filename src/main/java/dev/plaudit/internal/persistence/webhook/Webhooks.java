package dev.plaudit.internal.persistence.webhook;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.MySqlClock;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.FollowerRow;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.mysql.webhook.WebhookPlace;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A node's webhooks. One poll of MySQL tells them all where they stand, and each then sends by itself. Confined to one context. */
public final class Webhooks {
    public static final Duration POLL = Duration.ofMillis(200);

    /** Time for a delivery that has just begun, and for storing its outcome. */
    private static final Duration STOP_TIMEOUT = WebhookClient.TIMEOUT.plusSeconds(3);

    private record Poll(MySqlClock clock, long head, Map<FollowerRow<WebhookPlace>, WebhookPlace> places) {}

    private final Database database;
    private final List<WebhookSender> senders;
    private final long startNanos = System.nanoTime();
    private boolean started;

    public Webhooks(Vertx vertx, Database database, Settings settings, NodeState node) {
        TypeCatalog types = new TypeCatalog(settings.types());
        this.database = database;
        this.senders = settings.webhooks().stream()
                .map(webhook -> new WebhookSender(vertx, webhook, database, types, node))
                .toList();
    }

    /** Never fails. If MySQL cannot be read now, the first poll that can starts the senders. */
    public Future<?> start() {
        return Database.promptly(database.probe(this::read))
                .compose(seen -> startSenders(seen.head, seen.clock))
                .otherwiseEmpty();
    }

    public Future<Boolean> poll() {
        return database.read(this::read).compose(seen -> {
            if (!started) {
                // Positions follow the clock, so the time of the start stands for where the log ended then.
                return startSenders(
                                Math.min(seen.head, seen.clock.at(startNanos).micros()), seen.clock)
                        .map(true);
            }
            senders.forEach(sender -> sender.observe(seen.places.get(sender.row()), seen.head, seen.clock));
            return succeededFuture(false);
        });
    }

    /** Polls must go on meanwhile, since they renew the leases. */
    public Future<?> stop() {
        return Futures.within(
                STOP_TIMEOUT,
                Future.join(senders.stream().map(WebhookSender::stop).toList()).otherwiseEmpty(),
                succeededFuture());
    }

    private Future<?> startSenders(long position, MySqlClock clock) {
        started = true;
        return Futures.each(senders, sender -> sender.start(position, clock));
    }

    private Future<Poll> read(SqlSession session) {
        List<FollowerRow<WebhookPlace>> rows =
                senders.stream().map(WebhookSender::row).toList();
        return MySqlClock.read(session)
                .compose(clock -> LogRows.bounds(session)
                        .compose(log ->
                                FollowerRow.readAll(session, rows).map(places -> new Poll(clock, log.head(), places))));
    }
}
