package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An item of a user's history.
 *
 * @param chosen as in {@link Stance}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Liked(
        String type,
        String id,
        String reaction,
        Moment likedAt,
        @Nullable Map<String, Integer> chosen) {

    public Position position() {
        return new Position(likedAt, id, type);
    }
}
