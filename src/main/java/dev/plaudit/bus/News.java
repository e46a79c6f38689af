package dev.plaudit.bus;

import dev.plaudit.model.Change;
import dev.plaudit.model.Summary;
import dev.plaudit.support.Futures;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import io.vertx.core.json.Json;
import java.util.List;
import java.util.function.Consumer;

/** Tells of changes: the changes themselves to anyone, and the new counts to every node's sockets. */
public final class News {
    private static final int CHANGES_PER_MESSAGE = 1000;

    private record Changes(List<Change> changes) {}

    private record Counts(String node, List<Summary> summaries) {}

    private final EventBus bus;
    private final Addresses addresses;
    private final boolean clustered;
    private final DeliveryOptions same;
    private final DeliveryOptions asJson;

    public News(Vertx vertx, Addresses addresses) {
        this.bus = vertx.eventBus();
        this.addresses = addresses;
        this.clustered = vertx.isClustered();
        this.same = LocalCodec.SAME.on(bus);
        this.asJson = LocalCodec.AS_JSON.on(bus);
    }

    /** The lists must not change afterwards. */
    public void publish(List<Change> changes, List<Summary> summaries) {
        // This node's sockets are told apart from the cluster's, so that they keep up while it is in trouble.
        Counts counts = new Counts(addresses.node(), summaries);
        bus.publish(addresses.counts(), counts, same);
        if (clustered) {
            bus.publish(Addresses.COUNTS, Json.encodeToBuffer(counts));
        }
        for (List<Change> some : Futures.chunks(changes, CHANGES_PER_MESSAGE)) {
            if (clustered) {
                bus.publish(Addresses.CHANGES, LocalCodec.toJson(new Changes(some)));
            } else {
                bus.publish(Addresses.CHANGES, new Changes(some), asJson);
            }
        }
    }

    /** Summaries may come late, twice or never. */
    public Future<Void> onCounts(Consumer<List<Summary>> listener) {
        bus.<Counts>localConsumer(addresses.counts(), message -> listener.accept(message.body().summaries));
        return bus.<Buffer>consumer(Addresses.COUNTS, message -> {
                    Counts counts = Json.decodeValue(message.body(), Counts.class);
                    if (!counts.node.equals(addresses.node())) {
                        listener.accept(counts.summaries);
                    }
                })
                .completion();
    }
}
