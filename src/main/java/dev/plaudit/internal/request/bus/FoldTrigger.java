package dev.plaudit.internal.request.bus;

import dev.plaudit.bus.Addresses;
import dev.plaudit.internal.value.query.OnDemand;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import java.util.function.BiConsumer;

/** Tells this node's persistence verticle that a request is waiting for the fold. Nothing depends on its arrival. */
public final class FoldTrigger {

    private record Demand(String type, OnDemand part) {}

    private final EventBus bus;
    private final String address;
    private final DeliveryOptions options;

    public FoldTrigger(Vertx vertx, Addresses addresses) {
        this.bus = vertx.eventBus();
        this.address = addresses.node() + ".fold";
        this.options = LocalCodec.on(bus);
    }

    public void fold() {
        bus.publish(address, true, options);
    }

    public void onFold(Runnable action) {
        bus.localConsumer(address, message -> action.run());
    }

    /** A request needs that part of a type, which the fold does not keep yet. */
    public void build(String type, OnDemand part) {
        bus.publish(address + ".build", new Demand(type, part), options);
    }

    public void onBuild(BiConsumer<String, OnDemand> action) {
        bus.<Demand>localConsumer(
                address + ".build", message -> action.accept(message.body().type, message.body().part));
    }
}
