package dev.plaudit.internal.request.bus;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonValue;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class LazyJsonListTest {
    static final class Value {
        final AtomicInteger encodings = new AtomicInteger();

        @JsonValue
        Map<String, Integer> json() {
            return Map.of("encodings", encodings.incrementAndGet());
        }
    }

    private final Value value = new Value();
    private final JsonObject message = JsonObject.of("changes", new LazyJsonList(List.of(value)));

    @Test
    void nothingIsEncodedWithNoListener(Vertx vertx) {
        vertx.eventBus().publish("changes", message);

        assertThat(value.encodings).hasValue(0);
    }

    @Test
    void listenersAndOtherNodesShareOneEncoding(Vertx vertx) {
        Promise<JsonObject> heard = Promise.promise();
        vertx.eventBus().<JsonObject>consumer("changes", delivered -> heard.complete(delivered.body()));
        vertx.eventBus().publish("changes", message);

        assertThat(List.of(heard.future().await(), new JsonObject(message.toBuffer())))
                .containsOnly(new JsonObject("{\"changes\":[{\"encodings\":1}]}"));
    }
}
