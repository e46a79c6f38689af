package dev.plaudit.internal.mysql.connection;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public final class Maps {
    private Maps() {}

    /** A key that comes twice keeps its last value. */
    public static <K, V> Map<K, V> of(List<Map.Entry<K, V>> entries) {
        Map<K, V> map = new LinkedHashMap<>();
        entries.forEach(entry -> map.put(entry.getKey(), entry.getValue()));
        return map;
    }
}
