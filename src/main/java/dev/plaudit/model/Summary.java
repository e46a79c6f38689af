package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param reactions how many users chose each reaction, with no zeros
 * @param score {@code base} plus the sum of weight times amount
 * @param amounts the sum of each reaction's amounts, on types that have amounts
 * @param locked true or null
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Summary(
        String type,
        String id,
        long count,
        Map<String, Long> reactions,
        long version,
        long score,
        @Nullable Map<String, Long> amounts,
        @Nullable Long base,
        @Nullable Boolean locked) {
    public Summary(String type, String id, long count, Map<String, Long> reactions, long version) {
        this(type, id, count, reactions, version, Tally.sum(reactions), null, null, null);
    }

    public Resource resource() {
        return new Resource(type, id);
    }
}
