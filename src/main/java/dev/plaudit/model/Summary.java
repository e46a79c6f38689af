package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param reactions how many users chose each reaction, with no zeros
 * @param score {@code base} plus the sum of weight times amount
 * @param amounts the sum of each reaction's amounts, on types that have amounts
 * @param locked true or null; so too {@code trashed}
 * @param average set on a type with {@code rating}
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
        @Nullable Boolean locked,
        @Nullable Boolean trashed,
        @Nullable Moment createdAt,
        @Nullable Average average) {
    /** @param value the mean of the ratings, or null with none */
    public record Average(@JsonValue @Nullable Double value) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        public Average {}
    }

    public Resource resource() {
        return new Resource(type, id);
    }
}
