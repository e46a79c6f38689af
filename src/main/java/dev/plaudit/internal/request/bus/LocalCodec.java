package dev.plaudit.internal.request.bus;

import dev.plaudit.internal.value.EncodedJson;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import io.vertx.core.eventbus.MessageCodec;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import io.vertx.core.tracing.TracingPolicy;
import java.util.function.UnaryOperator;

/** Hands a value to consumers in this process, where a JsonObject would be copied for each. */
public final class LocalCodec implements MessageCodec<Object, Object> {
    /** For immutable values. */
    static final LocalCodec SAME = new LocalCodec("plaudit.same", value -> value);

    /** Spends nothing on JSON unless someone is listening. */
    static final LocalCodec AS_JSON = new LocalCodec("plaudit.json", LocalCodec::toJson);

    private final String name;
    private final UnaryOperator<Object> onDelivery;

    private LocalCodec(String name, UnaryOperator<Object> onDelivery) {
        this.name = name;
        this.onDelivery = onDelivery;
    }

    static JsonObject toJson(Object value) {
        return new JsonObject(value instanceof EncodedJson encoded ? encoded.bytes() : Json.encodeToBuffer(value));
    }

    /** The options to send with, on a bus that then knows this codec. */
    DeliveryOptions on(EventBus bus) {
        try {
            bus.registerCodec(this);
        } catch (IllegalStateException alreadyRegistered) {
            // The bus offers no way to ask first.
        }
        return new DeliveryOptions().setCodecName(name).setLocalOnly(true).setTracingPolicy(TracingPolicy.IGNORE);
    }

    @Override
    public Object transform(Object value) {
        return onDelivery.apply(value);
    }

    @Override
    public void encodeToWire(Buffer buffer, Object value) {
        throw new UnsupportedOperationException(name + " is for local delivery");
    }

    @Override
    public Object decodeFromWire(int position, Buffer buffer) {
        throw new UnsupportedOperationException(name + " is for local delivery");
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public byte systemCodecID() {
        return -1;
    }
}
