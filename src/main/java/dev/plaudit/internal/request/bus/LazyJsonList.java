package dev.plaudit.internal.request.bus;

import io.vertx.core.json.Json;
import io.vertx.core.json.JsonArray;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of some values, made when it is first read. The bus reads a message only to deliver it, so with no listener that is never. */
final class LazyJsonList extends AbstractList<Object> {
    private final List<?> values;
    private @Nullable JsonArray json;

    LazyJsonList(List<?> values) {
        this.values = values;
    }

    @Override
    public synchronized Object get(int index) {
        if (json == null) {
            json = new JsonArray(Json.encodeToBuffer(values));
        }
        return json.getValue(index);
    }

    @Override
    public int size() {
        return values.size();
    }
}
