package dev.plaudit.model;

import java.util.Map;

/** @param reactions how many users chose each reaction, with no zeros */
public record Summary(String type, String id, long count, Map<String, Long> reactions, long version) {
    public Resource resource() {
        return new Resource(type, id);
    }
}
