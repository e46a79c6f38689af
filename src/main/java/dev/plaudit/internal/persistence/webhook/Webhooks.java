package dev.plaudit.internal.persistence.webhook;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.log.FollowerRow;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.mysql.webhook.WebhookPlace;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.net.ProxySelector;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A node's webhooks. One poll of MySQL tells them all where they stand, and each then sends by itself. Confined to one context. */
public final class Webhooks {
    public static final Duration POLL = Duration.ofMillis(200);

    /** Time for a delivery that has just begun, and for storing its outcome. */
    private static final Duration STOP_TIMEOUT = WebhookClient.TIMEOUT.plusSeconds(3);

    private final Database database;
    private final List<WebhookSender> senders;

    public Webhooks(Vertx vertx, Database database, Settings settings, NodeState node) {
        TypeCatalog types = new TypeCatalog(settings.types());
        this.database = database;
        this.senders = settings.webhooks().stream()
                .map(webhook -> new WebhookSender(
                        webhook,
                        new WebhookClient(vertx, webhook, ProxySelector.getDefault(), WebhookClient.TIMEOUT),
                        database,
                        types,
                        node))
                .toList();
    }

    /** Never fails. If the log's end cannot be read, the time stands for it, since positions follow the clock. */
    public Future<?> start() {
        long now = Moment.now().micros();
        return Database.promptly(database.probe(LogRows::bounds))
                .map(LogRows.Bounds::head)
                .otherwise(now)
                .compose(head -> Futures.each(senders, sender -> sender.start(head)));
    }

    public Future<Boolean> poll() {
        List<FollowerRow<WebhookPlace>> rows =
                senders.stream().map(WebhookSender::row).toList();
        return database.read(session -> LogRows.bounds(session)
                        .compose(
                                log -> FollowerRow.readAll(session, rows).map(places -> Map.entry(log.head(), places))))
                .onSuccess(seen ->
                        senders.forEach(sender -> sender.observe(seen.getValue().get(sender.row()), seen.getKey())))
                .map(false);
    }

    /** Polls must go on meanwhile, since they renew the leases. */
    public Future<?> stop() {
        return Futures.within(
                STOP_TIMEOUT,
                Future.join(senders.stream().map(WebhookSender::stop).toList()).otherwiseEmpty(),
                succeededFuture());
    }
}
