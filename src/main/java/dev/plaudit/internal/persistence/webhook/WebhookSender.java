package dev.plaudit.internal.persistence.webhook;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.WebhookSettings;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.mysql.connection.MySqlClock;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.FollowerRow;
import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.mysql.webhook.DeliveryFailure;
import dev.plaudit.internal.mysql.webhook.WaitingChanges;
import dev.plaudit.internal.mysql.webhook.WebhookPlace;
import dev.plaudit.internal.mysql.webhook.WebhookPlace.SenderLease;
import dev.plaudit.internal.mysql.webhook.WebhookPlace.SendingProgress;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.net.ProxySelector;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One node's part in sending one webhook. It works in turns. A turn's transaction stores what the last turn came to, reads the next
 * changes, and takes the lease if there are any or gives it up if not. The changes are then sent with no transaction open. Confined to one
 * context.
 */
final class WebhookSender {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookSender.class);

    /** A turn starts no further delivery after this, so a seek or an erasure takes effect soon, and a node's death repeats little. */
    private static final Duration TURN = Duration.ofMillis(500);

    private static final Duration LEASE_RENEWAL = Duration.ofSeconds(1);

    /** Another node's lease ends when it has not changed for this long. Polls are counted, so an outage of MySQL ends none. */
    private static final Duration LEASE = Duration.ofSeconds(8);

    private static final long POLLS_PER_LEASE = LEASE.dividedBy(Webhooks.POLL);
    private static final int MAX_DELIVERIES_PER_TURN = 20;

    /** @param waiting null if nothing was read */
    private record Turn(@Nullable WaitingChanges waiting, long beganNanos) {
        static Turn of(@Nullable WaitingChanges waiting) {
            return new Turn(waiting, System.nanoTime());
        }
    }

    private final String node = UUID.randomUUID().toString();
    private final WebhookSettings webhook;
    private final FollowerRow<WebhookPlace> row;
    private final WebhookClient client;
    private final Database database;
    private final TypeCatalog types;
    private final WebhookMetrics metrics;
    private final Consumer<Throwable> onFailure;

    /** Where the webhook starts if it has no row. */
    private WebhookPlace initial = WebhookPlace.startingAt(0);

    /** Set at the start. Pauses are stored for all nodes, so they go by it. */
    private volatile MySqlClock clock = new MySqlClock(Moment.now(), System.nanoTime());

    private Future<Void> working = succeededFuture();
    private Future<Void> renewing = succeededFuture();
    private @Nullable SendingProgress unsaved;

    /** Twice what the last turn sent, so that little is read in vain for a slow receiver. */
    private int deliveriesToRead = 1;

    private long renewals;
    private Deadline nextRenewal = Deadline.after(LEASE_RENEWAL);
    private @Nullable SenderLease lastSeenLease;
    private long pollsSinceLeaseChanged;
    private boolean stopped;

    WebhookSender(Vertx vertx, WebhookSettings webhook, Database database, TypeCatalog types, NodeState state) {
        this.webhook = webhook;
        this.row = WebhookPlace.row(webhook);
        this.client =
                new WebhookClient(vertx, webhook, ProxySelector.getDefault(), WebhookClient.TIMEOUT, () -> clock.now());
        this.database = database;
        this.types = types;
        this.metrics = new WebhookMetrics(state.metrics(), webhook.name(), () -> clock.now());
        this.onFailure = state.failures().ofTask("webhook");
    }

    FollowerRow<WebhookPlace> row() {
        return row;
    }

    /** A new webhook starts at the log's end. A failing one is tried at once, since its settings may have been mended. */
    Future<Void> start(long head, MySqlClock latest) {
        clock = latest;
        initial = WebhookPlace.startingAt(head);
        return update(place -> place.withHealth(place.health().withoutPause(clock.now())));
    }

    /** Called with each poll. It starts what is due, and does not wait for it. */
    void observe(@Nullable WebhookPlace place, long head, MySqlClock latest) {
        clock = latest;
        if (place != null) {
            metrics.show(place);
            pollsSinceLeaseChanged = Objects.equals(place.lease(), lastSeenLease) ? pollsSinceLeaseChanged + 1 : 0;
            lastSeenLease = place.lease();
        }
        if (!working.isComplete()) {
            renewLeaseIfDue();
        } else if (!stopped && (place == null || unsaved != null || needsTurn(place, head))) {
            working = Futures.repeat(this::takeTurn).onFailure(failure -> {
                // While MySQL takes no writes, the lease's node cannot renew it either.
                pollsSinceLeaseChanged = 0;
                onFailure.accept(failure);
            });
        }
    }

    /** Waits for a delivery that is under way and stores its outcome, so that the next node does not repeat it. */
    Future<Void> stop() {
        stopped = true;
        return working.transform(ended -> unsaved == null
                ? succeededFuture()
                : takeTurn().onFailure(onFailure::accept).mapEmpty());
    }

    private boolean needsTurn(WebhookPlace place, long head) {
        return !isAnotherNodes(place)
                && (place.lease() != null
                        || (place.position() < head && place.health().mayTryAt(clock.now())));
    }

    private boolean isAnotherNodes(WebhookPlace place) {
        SenderLease lease = place.lease();
        return lease != null
                && !lease.node().equals(node)
                && !(lease.equals(lastSeenLease) && pollsSinceLeaseChanged >= POLLS_PER_LEASE);
    }

    /** Answers whether another should follow at once. */
    private Future<Boolean> takeTurn() {
        return database.usable()
                .compose(yes -> database.writeOnSnapshot(this::beginTurn))
                .compose(turn -> {
                    unsaved = null;
                    WaitingChanges waiting = turn.waiting;
                    if (waiting == null) {
                        return succeededFuture(false);
                    }
                    if (waiting.skipped()) {
                        metrics.skipped();
                        LOG.warn(
                                "Webhook {} has missed changes, which log.retention deleted before their delivery. It goes on from the oldest.",
                                webhook.name());
                    }
                    return waiting.entries().isEmpty()
                            ? succeededFuture(waiting.logGoesOn())
                            : send(waiting, turn.beganNanos).map(true);
                });
    }

    private Future<Turn> beginTurn(SqlSession session) {
        return row.lock(session, initial).compose(stored -> {
            if (isAnotherNodes(stored)) {
                return succeededFuture(Turn.of(null));
            }
            WebhookPlace place = (unsaved == null ? stored : stored.after(unsaved)).withLease(null);
            if (stopped || !place.health().mayTryAt(clock.now())) {
                return row.save(session, stored, place).map(Turn.of(null));
            }
            return WaitingChanges.read(
                            session, webhook, place, clock.now(), deliveriesToRead * WebhookDelivery.MAX_CHANGES)
                    .compose(waiting -> row.save(
                                    session,
                                    stored,
                                    waiting.place().withLease(waiting.entries().isEmpty() ? null : newLease()))
                            .map(saved -> Turn.of(waiting)));
        });
    }

    /** Until a delivery fails or the turn is over. A node that has been frozen sends nothing, since another may have taken over. */
    private Future<Void> send(WaitingChanges waiting, long beganNanos) {
        WebhookPlace from = waiting.place();
        Queue<List<LogRows.Entry>> rest =
                new ArrayDeque<>(Futures.chunks(waiting.entries(), WebhookDelivery.MAX_CHANGES));
        int read = rest.size();
        unsaved = new SendingProgress(from.seeks(), from.position(), null);
        return Futures.repeat(() -> {
                    Duration allowed = rest.size() == read ? LEASE.dividedBy(2) : TURN;
                    if (stopped || System.nanoTime() - beganNanos > allowed.toNanos()) {
                        return succeededFuture(false);
                    }
                    List<LogRows.Entry> entries = rest.remove();
                    long end = rest.isEmpty() && waiting.endsStretch()
                            ? from.until()
                            : entries.get(entries.size() - 1).position();
                    return deliver(WebhookDelivery.of(webhook.name(), from.seeks(), entries, types))
                            .map(failure -> {
                                unsaved = new SendingProgress(
                                        from.seeks(),
                                        failure.isEmpty() ? end : entries.get(0).position() - 1,
                                        failure.orElse(null));
                                return failure.isEmpty() && !rest.isEmpty();
                            });
                })
                .onSuccess(over ->
                        deliveriesToRead = Math.max(1, Math.min(2 * (read - rest.size()), MAX_DELIVERIES_PER_TURN)));
    }

    private Future<Optional<DeliveryFailure>> deliver(WebhookDelivery delivery) {
        return client.post(delivery)
                .onSuccess(outcome -> outcome.ifPresentOrElse(
                        failure -> {
                            metrics.failed(failure);
                            LOG.warn(
                                    "Webhook {} failed, and will be tried again: {}", webhook.name(), failure.detail());
                        },
                        () -> metrics.delivered(delivery)));
    }

    /** For a receiver that is slow to answer. Otherwise each turn renews it. */
    private void renewLeaseIfDue() {
        if (unsaved != null && nextRenewal.hasPassed() && renewing.isComplete()) {
            renewing = update(place ->
                    place.lease() != null && place.lease().node().equals(node) ? place.withLease(newLease()) : place);
        }
    }

    private SenderLease newLease() {
        nextRenewal = Deadline.after(LEASE_RENEWAL);
        return new SenderLease(node, ++renewals);
    }

    /** Never fails: a failure is reported. */
    private Future<Void> update(UnaryOperator<WebhookPlace> change) {
        return database.write(session ->
                        row.lock(session, initial).compose(place -> row.save(session, place, change.apply(place))))
                .onFailure(onFailure::accept)
                .otherwiseEmpty();
    }
}
