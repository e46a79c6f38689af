package dev.plaudit.internal.value.write;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Stance;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one user has on one resource.
 *
 * @param choice empty for no like
 * @param likedAt null with no like, and for a like that has been decided but not yet committed
 * @param stamp the newest that is known, or 0
 * @param version nothing of the user's has changed after this version
 */
public record UserState(
        Map<String, Integer> choice, @Nullable Moment likedAt, long stamp, long version) {
    public static final UserState NONE = new UserState(Map.of(), null, 0, 0);

    public static UserState of(Stance like, long stamp, long version) {
        return new UserState(Choices.of(like), like.likedAt(), stamp, version);
    }

    public boolean likes() {
        return !choice.isEmpty();
    }

    /** For a state that has been committed. */
    public Stance stance() {
        return likes() ? Choices.stance(choice, requireNonNull(likedAt)) : Stance.NONE;
    }

    /** The effect has no version yet, but it will be above all that are known. */
    public UserState after(Effect.UserEffect effect) {
        if (effect instanceof Effect.LikeChange like) {
            return new UserState(like.to(), like.to().isEmpty() ? null : like.likedAt(), stamp, Long.MAX_VALUE);
        }
        long newStamp = effect instanceof Effect.StampRaise raise
                ? Math.max(stamp, raise.stamp())
                : effect instanceof Effect.StampRemoval ? 0 : stamp;
        return new UserState(choice, likedAt, newStamp, Long.MAX_VALUE);
    }
}
