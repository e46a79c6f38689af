package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record Liker(
        String user,
        String reaction,
        Moment likedAt,
        @Nullable Profile profile) {
    public Liker with(@Nullable Profile shown) {
        return new Liker(user, reaction, likedAt, shown);
    }

    public Position position() {
        return new Position(likedAt, user, "");
    }
}
