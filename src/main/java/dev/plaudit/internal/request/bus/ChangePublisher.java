package dev.plaudit.internal.request.bus;

import dev.plaudit.bus.Addresses;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.model.Change;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import java.util.ArrayList;
import java.util.List;

/** Publishes changes on {@link Addresses#CHANGES}, those of 25 ms together. Confined to one context. */
public final class ChangePublisher {
    private static final long GATHER_MILLIS = 25;
    private static final int CHANGES_PER_MESSAGE = 1000;

    private record ChangesMessage(List<Change> changes) {}

    private final Vertx vertx;
    private final TypeCatalog types;
    private final DeliveryOptions asJson;
    private List<Change> gathered = new ArrayList<>();

    public ChangePublisher(Vertx vertx, TypeCatalog types) {
        this.vertx = vertx;
        this.types = types;
        this.asJson = LocalCodec.AS_JSON.on(vertx.eventBus());
    }

    public void publishSoon(List<Change> changes) {
        if (gathered.isEmpty()) {
            vertx.setTimer(GATHER_MILLIS, later -> publishNow());
        }
        changes.forEach(change -> gathered.add(types.of(change.type()).show(change)));
    }

    public void publishNow() {
        for (List<Change> some : Futures.chunks(gathered, CHANGES_PER_MESSAGE)) {
            if (vertx.isClustered()) {
                vertx.eventBus().publish(Addresses.CHANGES, LocalCodec.toJson(new ChangesMessage(some)));
            } else {
                vertx.eventBus().publish(Addresses.CHANGES, new ChangesMessage(some), asJson);
            }
        }
        gathered = new ArrayList<>();
    }
}
