package dev.plaudit.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether one user likes one resource, and if so how and since when.
 *
 * @param reaction the earliest of the user's reactions
 * @param chosen all of them with their amounts, earliest first; null for a plain like, which is one reaction once
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Stance(
        boolean liked,
        @Nullable String reaction,
        @Nullable Moment likedAt,
        @Nullable Map<String, Integer> chosen) {
    public static final Stance NONE = new Stance(false, null, null, null);

    public static Stance of(String reaction, Moment likedAt) {
        return new Stance(true, reaction, likedAt, null);
    }

    public Liker by(String user) {
        return new Liker(user, requireNonNull(reaction), requireNonNull(likedAt), null, chosen);
    }
}
