package dev.plaudit.internal.persistence.webhook;

import dev.plaudit.internal.mysql.log.LogRows;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Change;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;

/**
 * One POST's content.
 *
 * @param id the same for a retry, and another for a replay after a seek, which the receiver should not drop as a repeat
 */
record WebhookDelivery(String id, String body, int changes) {
    static final int MAX_CHANGES = 100;

    static WebhookDelivery of(String webhook, int seeks, List<LogRows.Entry> entries, TypeCatalog types) {
        List<Change> changes = entries.stream()
                .map(LogRows.Entry::change)
                .map(change -> types.of(change.type()).show(change))
                .toList();
        Change last = changes.get(changes.size() - 1);
        String identity =
                webhook + " " + seeks + " " + changes.get(0).eventId() + " " + last.eventId() + " " + changes.size();
        JsonObject body =
                JsonObject.of("type", "plaudit.changes", "timestamp", last.at(), "data", Map.of("changes", changes));
        return new WebhookDelivery("msg_" + Digests.alias(identity), body.encode(), changes.size());
    }
}
