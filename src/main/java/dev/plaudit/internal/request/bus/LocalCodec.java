package dev.plaudit.internal.request.bus;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.EventBus;
import io.vertx.core.eventbus.MessageCodec;
import io.vertx.core.tracing.TracingPolicy;

/** Hands an immutable value to consumers in this process, where a JsonObject would be copied for each. */
final class LocalCodec implements MessageCodec<Object, Object> {
    private static final String NAME = "plaudit.local";

    private LocalCodec() {}

    /** The options to send with, on a bus that then knows this codec. */
    static DeliveryOptions on(EventBus bus) {
        try {
            bus.registerCodec(new LocalCodec());
        } catch (IllegalStateException alreadyRegistered) {
            // The bus offers no way to ask first.
        }
        return new DeliveryOptions().setCodecName(NAME).setLocalOnly(true).setTracingPolicy(TracingPolicy.IGNORE);
    }

    @Override
    public Object transform(Object value) {
        return value;
    }

    @Override
    public void encodeToWire(Buffer buffer, Object value) {
        throw new UnsupportedOperationException(NAME + " is for local delivery");
    }

    @Override
    public Object decodeFromWire(int position, Buffer buffer) {
        throw new UnsupportedOperationException(NAME + " is for local delivery");
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public byte systemCodecID() {
        return -1;
    }
}
