package dev.plaudit.internal.mysql.webhook;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.model.Moment;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What has gone wrong with a webhook, and when it is tried again.
 *
 * @param failures of the waiting delivery; while there are none, {@code failingSince} and {@code retryAt} are null
 * @param lastFailure stays after the webhook has recovered
 * @param skippedAt when {@code log.retention} had last deleted changes before their delivery
 */
public record WebhookHealth(
        int failures,
        @Nullable Moment failingSince,
        @Nullable Moment retryAt,
        @Nullable DeliveryFailure lastFailure,
        @Nullable Moment skippedAt) {
    static final WebhookHealth NEW = new WebhookHealth(0, null, null, null, null);

    private static final long MAX_PAUSE_SECONDS = 300;
    private static final long MAX_RETRY_AFTER_SECONDS = 3600;

    public boolean mayTryAt(Moment now) {
        return retryAt == null || retryAt.micros() <= now.micros();
    }

    public WebhookHealth withoutPause(Moment now) {
        return mayTryAt(now) ? this : new WebhookHealth(failures, failingSince, now, lastFailure, skippedAt);
    }

    public WebhookHealth skipped(Moment now) {
        return new WebhookHealth(failures, failingSince, retryAt, lastFailure, now);
    }

    WebhookHealth recovered() {
        return new WebhookHealth(0, null, null, lastFailure, skippedAt);
    }

    /** The first pause is a second, and each is twice the last. */
    WebhookHealth failed(DeliveryFailure failure) {
        Long asked = failure.retryAfterSeconds();
        long pause = asked == null
                ? Math.min((long) Math.pow(2, failures), MAX_PAUSE_SECONDS)
                : Math.max(1, Math.min(asked, MAX_RETRY_AFTER_SECONDS));
        return new WebhookHealth(
                failures + 1,
                requireNonNullElse(failingSince, failure.at()),
                failure.at().plus(Duration.ofSeconds(pause)),
                failure,
                skippedAt);
    }
}
