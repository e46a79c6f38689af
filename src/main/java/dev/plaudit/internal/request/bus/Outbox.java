package dev.plaudit.internal.request.bus;

import dev.plaudit.internal.runtime.TurnSize;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends what is put in it during one event-loop turn as one message, within this process. Confined to one context. */
final class Outbox<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);

    private final Context context;
    private final EventBus bus;
    private final String address;
    private final DeliveryOptions options;
    private List<T> items = new ArrayList<>();

    Outbox(Vertx vertx, String address) {
        this.context = vertx.getOrCreateContext();
        this.bus = vertx.eventBus();
        this.address = address;
        this.options = LocalCodec.on(bus);
    }

    void send(T item) {
        if (items.isEmpty()) {
            context.runOnContext(endOfTurn -> {
                List<T> full = items;
                items = new ArrayList<>();
                bus.send(address, full, options);
            });
        }
        items.add(item);
    }

    /** An item that throws is logged, and the others are still delivered. */
    static <T> void receive(Vertx vertx, String address, Consumer<T> receiver) {
        TurnSize turn = TurnSize.of(vertx.getOrCreateContext());
        vertx.eventBus().<List<T>>localConsumer(address, message -> {
            turn.record(message.body().size());
            for (T item : message.body()) {
                try {
                    receiver.accept(item);
                } catch (RuntimeException failure) {
                    LOG.error("Unexpected failure", failure);
                }
            }
        });
    }
}
