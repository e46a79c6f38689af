package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** @param chosen as in {@link Stance} */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Liker(
        String user,
        String reaction,
        Moment likedAt,
        @Nullable Profile profile,
        @Nullable Map<String, Integer> chosen) {

    public Liker with(@Nullable Profile shown) {
        return new Liker(user, reaction, likedAt, shown, chosen);
    }

    public Position position() {
        return new Position(likedAt, user, "");
    }

    public Stance stance() {
        return new Stance(true, reaction, likedAt, chosen);
    }
}
