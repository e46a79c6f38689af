package dev.plaudit.internal.mysql.webhook;

import dev.plaudit.config.WebhookSettings;
import dev.plaudit.internal.mysql.log.FollowerRow;
import dev.plaudit.model.Moment;
import org.jspecify.annotations.Nullable;

/**
 * How far a webhook has come, as its {@link FollowerRow} stores it.
 *
 * <p>Deliveries are the matching changes from {@code position} to {@code until}, a hundred at a time. {@code until} is stored before the
 * first is sent, and stays until the last has been accepted. So whichever node repeats a delivery, it has the same changes.
 *
 * @param position in the log; every matching change up to it has been delivered
 * @param until not past {@code position} while nothing is waiting
 * @param seeks how often an operator has moved it
 * @param lease null while no node is sending
 */
public record WebhookPlace(
        long position, long until, int seeks, @Nullable SenderLease lease, WebhookHealth health) {
    /** @param renewal differs with each write, by which the other nodes see that the sender lives */
    public record SenderLease(String node, long renewal) {}

    /**
     * What a node's turn at sending came to.
     *
     * @param seeks as they were when the turn began
     * @param failure of the delivery that follows the position
     */
    public record SendingProgress(
            int seeks, long position, @Nullable DeliveryFailure failure) {}

    public static FollowerRow<WebhookPlace> row(WebhookSettings webhook) {
        return new FollowerRow<>("webhook." + webhook.name(), WebhookPlace.class);
    }

    public static WebhookPlace startingAt(long position) {
        return new WebhookPlace(position, position, 0, null, WebhookHealth.NEW);
    }

    /** Progress counts for nothing once a seek, or a node that took over, has overtaken it. */
    public WebhookPlace after(SendingProgress progress) {
        if (progress.seeks != seeks || progress.position < position) {
            return this;
        }
        WebhookHealth delivered = progress.position > position ? health.recovered() : health;
        return new WebhookPlace(
                progress.position,
                until,
                seeks,
                lease,
                progress.failure == null ? delivered : delivered.failed(progress.failure));
    }

    /** The lease stays, since its node may have a delivery under way. */
    public WebhookPlace soughtTo(long cursor) {
        return new WebhookPlace(cursor, cursor, seeks + 1, lease, health.recovered());
    }

    public WebhookPlace withStretch(long from, long to) {
        return new WebhookPlace(from, to, seeks, lease, health);
    }

    public WebhookPlace withLease(@Nullable SenderLease other) {
        return new WebhookPlace(position, until, seeks, other, health);
    }

    public WebhookPlace withHealth(WebhookHealth other) {
        return new WebhookPlace(position, until, seeks, lease, other);
    }

    public boolean hasWaitingChanges() {
        return until > position;
    }

    /** How long the oldest waiting change has been in the log. The position is just before it, and positions follow the clock. */
    public long lagMillis(Moment now) {
        return hasWaitingChanges() ? Math.max(0, now.micros() - position) / 1000 : 0;
    }
}
