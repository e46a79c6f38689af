package dev.plaudit.internal.mysql.webhook;

import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.model.Moment;
import org.jspecify.annotations.Nullable;

/**
 * @param detail holds no secret, and of the URL only the host and the port
 * @param retryAfterSeconds null unless the receiver asked for a pause
 */
public record DeliveryFailure(
        FailureKind kind,
        String detail,
        Moment at,
        @Nullable Long retryAfterSeconds) {}
