package dev.plaudit.internal.persistence.webhook;

import dev.plaudit.internal.mysql.webhook.DeliveryFailure;
import dev.plaudit.internal.mysql.webhook.WebhookPlace;
import dev.plaudit.internal.runtime.status.Metrics;
import dev.plaudit.model.Moment;
import io.micrometer.core.instrument.Counter;
import java.util.function.Supplier;

/** One webhook's metrics. Every node has the gauges, which show its shared place. The counters are of what this node did. */
final class WebhookMetrics {
    private final Metrics metrics;
    private final String name;
    private final Counter changes;
    private final Counter skips;
    private volatile WebhookPlace place = WebhookPlace.startingAt(0);

    WebhookMetrics(Metrics metrics, String name, Supplier<Moment> clock) {
        this.metrics = metrics;
        this.name = name;
        this.changes =
                metrics.counter("plaudit.webhook.changes", "Changes that a receiver has accepted", "webhook", name);
        this.skips = metrics.counter(
                "plaudit.webhook.skips", "Times that log.retention had overtaken a webhook", "webhook", name);
        metrics.gauge(
                "plaudit.webhook.lag.seconds",
                "Age of the oldest change that waits for delivery",
                () -> place.lagMillis(clock.get()) / 1000.0,
                "webhook",
                name);
        metrics.gauge(
                "plaudit.webhook.consecutive.failures",
                "Failed attempts at the waiting delivery",
                () -> place.health().failures(),
                "webhook",
                name);
    }

    void show(WebhookPlace latest) {
        place = latest;
    }

    void delivered(WebhookDelivery delivery) {
        count("delivered");
        changes.increment(delivery.changes());
    }

    void failed(DeliveryFailure failure) {
        count(failure.kind().word());
    }

    void skipped() {
        skips.increment();
    }

    private void count(String outcome) {
        metrics.counter(
                        "plaudit.webhook.deliveries",
                        "Attempts at a delivery, by outcome",
                        "webhook",
                        name,
                        "outcome",
                        outcome)
                .increment();
    }
}
