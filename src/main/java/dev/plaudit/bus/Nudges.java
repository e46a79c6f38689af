package dev.plaudit.bus;

import dev.plaudit.model.Resource;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import java.util.function.Consumer;

/** Hints to this node's persistence verticle. They need no answer, and nothing depends on their arrival. */
public final class Nudges {
    private final EventBus bus;
    private final Addresses addresses;
    private final DeliveryOptions options;

    public Nudges(Vertx vertx, Addresses addresses) {
        this.bus = vertx.eventBus();
        this.addresses = addresses;
        this.options = LocalCodec.SAME.on(bus);
    }

    /** Someone is waiting for MySQL to catch up, or for a partition to open. */
    public void flush() {
        bus.publish(addresses.flush(), true, options);
    }

    public void onFlush(Runnable action) {
        bus.localConsumer(addresses.flush(), message -> action.run());
    }

    /** A large resource is busy enough to be worth a membership filter. */
    public void filter(Resource resource) {
        bus.publish(addresses.filter(), resource, options);
    }

    public void onFilter(Consumer<Resource> action) {
        bus.<Resource>localConsumer(addresses.filter(), message -> action.accept(message.body()));
    }
}
