package dev.plaudit.internal.request.bus;

import dev.plaudit.bus.Addresses;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Change;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.core.tracing.TracingPolicy;
import java.util.ArrayList;
import java.util.List;

/** Publishes changes on {@link Addresses#CHANGES}, those of 25 ms together. Confined to one context. */
public final class ChangePublisher {
    private static final long GATHER_MILLIS = 25;
    private static final int CHANGES_PER_MESSAGE = 1000;

    private final Vertx vertx;
    private final TypeCatalog types;
    private final DeliveryOptions untraced = new DeliveryOptions().setTracingPolicy(TracingPolicy.IGNORE);
    private List<Change> gathered = new ArrayList<>();

    public ChangePublisher(Vertx vertx, TypeCatalog types) {
        this.vertx = vertx;
        this.types = types;
    }

    public void publishSoon(List<Change> changes) {
        if (gathered.isEmpty() && !changes.isEmpty()) {
            vertx.setTimer(GATHER_MILLIS, later -> publishNow());
        }
        changes.forEach(change -> gathered.add(types.of(change.type()).show(change)));
    }

    public void publishNow() {
        for (List<Change> some : Futures.chunks(gathered, CHANGES_PER_MESSAGE)) {
            vertx.eventBus().publish(Addresses.CHANGES, JsonObject.of("changes", new LazyJsonList(some)), untraced);
        }
        gathered = new ArrayList<>();
    }
}
