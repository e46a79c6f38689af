package dev.plaudit.internal.request.bus;

import dev.plaudit.bus.Addresses;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Summary;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import java.util.List;
import java.util.function.Consumer;

/** Carries the new counts of watched resources from a like verticle to the HTTP verticle whose sockets watch them. */
public final class CountFeed {
    /** @param attributes of the same moment, which say who may be sent the summary */
    public record WatchedCount(Summary summary, Attributes attributes) {}

    private final EventBus bus;
    private final String address;
    private final DeliveryOptions options;

    public CountFeed(Vertx vertx, Addresses addresses, int verticle) {
        this.bus = vertx.eventBus();
        this.address = addresses.likeVerticle(verticle) + ".counts";
        this.options = LocalCodec.on(bus);
    }

    /** The list must not change afterwards. */
    public void publish(List<WatchedCount> summaries) {
        bus.publish(address, summaries, options);
    }

    /** Summaries may come late, twice or never. */
    public Future<Void> listen(Consumer<List<WatchedCount>> listener) {
        return bus.<List<WatchedCount>>localConsumer(address, message -> listener.accept(message.body()))
                .completion();
    }
}
