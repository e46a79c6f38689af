package dev.plaudit.internal.request.bus;

import dev.plaudit.bus.Addresses;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;

/** Tells this node's persistence verticle that a request is waiting for the fold. Nothing depends on its arrival. */
public final class FoldTrigger {

    private final EventBus bus;
    private final String address;
    private final DeliveryOptions options;

    public FoldTrigger(Vertx vertx, Addresses addresses) {
        this.bus = vertx.eventBus();
        this.address = addresses.node() + ".fold";
        this.options = LocalCodec.SAME.on(bus);
    }

    public void fold() {
        bus.publish(address, true, options);
    }

    public void onFold(Runnable action) {
        bus.localConsumer(address, message -> action.run());
    }
}
