package dev.plaudit.internal.request.bus;

import dev.plaudit.bus.Addresses;
import dev.plaudit.model.Resource;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import java.time.Duration;
import java.util.function.Consumer;

/** Hints to this node's persistence verticle. They need no answer, and nothing depends on their arrival. */
public final class FlushTrigger {
    private final EventBus bus;
    private final String flushAddress;
    private final String filterAddress;
    private final String trimAddress;
    private final DeliveryOptions options;

    public FlushTrigger(Vertx vertx, Addresses addresses) {
        this.bus = vertx.eventBus();
        this.flushAddress = addresses.node() + ".flush";
        this.filterAddress = addresses.node() + ".filter";
        this.trimAddress = addresses.node() + ".trim";
        this.options = LocalCodec.on(bus);
    }

    /** Someone is waiting for MySQL to catch up, or for a partition to open. */
    public void flush() {
        flushWithin(Duration.ZERO);
    }

    /** @param patience how long changes may still gather, if many are arriving */
    public void flushWithin(Duration patience) {
        bus.publish(flushAddress, patience, options);
    }

    public void onFlush(Consumer<Duration> action) {
        bus.<Duration>localConsumer(flushAddress, message -> action.accept(message.body()));
    }

    /** A large resource is busy enough to be worth a membership filter. */
    public void filter(Resource resource) {
        bus.publish(filterAddress, resource, options);
    }

    public void onFilter(Consumer<Resource> action) {
        bus.<Resource>localConsumer(filterAddress, message -> action.accept(message.body()));
    }

    /** A resource has gained enough likers for its entry to be worth trimming. */
    public void trim(Resource resource) {
        bus.publish(trimAddress, resource, options);
    }

    public void onTrim(Consumer<Resource> action) {
        bus.<Resource>localConsumer(trimAddress, message -> action.accept(message.body()));
    }
}
