package dev.plaudit.internal.request.bus;

import dev.plaudit.bus.Addresses;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.model.Change;
import dev.plaudit.model.Summary;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import io.vertx.core.json.Json;
import java.util.List;
import java.util.function.Consumer;

/** Tells of changes: the changes themselves to anyone, and the new counts to every node's sockets. */
public final class ChangePublisher {
    private static final int CHANGES_PER_MESSAGE = 1000;

    private static final String CLUSTER_COUNTS = "plaudit.internal.counts";

    private record Changes(List<Change> changes) {}

    private record Counts(String node, List<Summary> summaries) {}

    private final EventBus bus;
    private final Addresses addresses;
    private final boolean clustered;
    private final DeliveryOptions same;
    private final DeliveryOptions asJson;

    public ChangePublisher(Vertx vertx, Addresses addresses) {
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
        bus.publish(localCounts(), counts, same);
        if (clustered) {
            bus.publish(CLUSTER_COUNTS, Json.encodeToBuffer(counts));
        }
        for (List<Change> some : Futures.chunks(changes, CHANGES_PER_MESSAGE)) {
            if (clustered) {
                bus.publish(Addresses.CHANGES, LocalCodec.toJson(new Changes(some)));
            } else {
                bus.publish(Addresses.CHANGES, new Changes(some), asJson);
            }
        }
    }

    private String localCounts() {
        return addresses.node() + ".counts";
    }

    /** Summaries may come late, twice or never. */
    public Future<Void> onCounts(Consumer<List<Summary>> listener) {
        bus.<Counts>localConsumer(localCounts(), message -> listener.accept(message.body().summaries));
        return bus.<Buffer>consumer(CLUSTER_COUNTS, message -> {
                    Counts counts = Json.decodeValue(message.body(), Counts.class);
                    if (!counts.node.equals(addresses.node())) {
                        listener.accept(counts.summaries);
                    }
                })
                .completion();
    }
}
