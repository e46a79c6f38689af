package dev.plaudit.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** Whether one user likes one resource, and if so how and since when. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Stance(
        boolean liked, @Nullable String reaction, @Nullable Moment likedAt) {
    public static final Stance NONE = new Stance(false, null, null);

    public static Stance of(String reaction, Moment likedAt) {
        return new Stance(true, reaction, likedAt);
    }

    public Liker by(String user) {
        return new Liker(user, requireNonNull(reaction), requireNonNull(likedAt), null);
    }
}
