package dev.plaudit.internal.like.report;

import dev.plaudit.config.WebhookSettings;
import dev.plaudit.internal.mysql.connection.MySqlClock;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.mysql.log.FollowerRow;
import dev.plaudit.internal.mysql.webhook.DeliveryFailure;
import dev.plaudit.internal.mysql.webhook.WebhookHealth;
import dev.plaudit.internal.mysql.webhook.WebhookPlace;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Moment;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The webhooks' part of {@code /v1/status}. It is read from MySQL, so it is the same on every node. */
record WebhookReport(List<Answers.WebhookStatus> webhooks, List<Answers.StatusProblem> problems) {
    static final WebhookReport UNKNOWN = new WebhookReport(List.of(), List.of());

    private static final String COMPONENT = "webhook";
    private static final Duration SKIP_SHOWN_FOR = Duration.ofHours(1);

    static Future<WebhookReport> read(SqlSession session, List<WebhookSettings> declared) {
        return FollowerRow.readAll(
                        session, declared.stream().map(WebhookPlace::row).toList())
                .compose(places -> MySqlClock.now(session).map(now -> {
                    WebhookReport report = new WebhookReport(new ArrayList<>(), new ArrayList<>());
                    for (WebhookSettings webhook : declared) {
                        Optional.ofNullable(places.get(WebhookPlace.row(webhook)))
                                .ifPresent(place -> report.add(webhook.name(), place, now));
                    }
                    return report;
                }));
    }

    private void add(String name, WebhookPlace place, Moment now) {
        WebhookHealth health = place.health();
        DeliveryFailure last = health.lastFailure();
        Moment skippedAt = health.skippedAt();
        webhooks.add(new Answers.WebhookStatus(
                name,
                Long.toString(place.position()),
                place.lagMillis(now),
                health.failures(),
                health.retryAt(),
                last == null ? null : last.detail(),
                last == null ? null : last.at(),
                skippedAt));
        if (last != null && health.failingSince() != null) {
            problems.add(new Answers.StatusProblem(
                    COMPONENT, last.kind().word(), health.failingSince(), name + ": " + last.detail()));
        }
        if (skippedAt != null && skippedAt.plus(SKIP_SHOWN_FOR).micros() > now.micros()) {
            problems.add(new Answers.StatusProblem(
                    COMPONENT,
                    FailureKind.REFUSING.word(),
                    skippedAt,
                    name + ": log.retention deleted changes before their delivery"));
        }
    }
}
