package dev.plaudit.internal.rules;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Moment;

/**
 * A stamp orders one user's writes to one resource of a type with {@code lateWrites}. It is twice the time at which they
 * acted, plus 1 for an unlike, which so wins a tie.
 */
final class Stamps {
    static final long NONE = 0;

    /** Of an imported like that has no time. Every late write wins against it. */
    static final long OLDEST = 1;

    private Stamps() {}

    static long of(Write.OfUser write, Situation situation) {
        WriteOrigin origin = situation.author().origin();
        if (situation.type().settings().lateWrites() == null || origin == WriteOrigin.ADMIN) {
            return NONE;
        }
        Moment acted = write.at() == null && write instanceof Write.Like like ? like.likedAt() : write.at();
        if (acted == null && origin == WriteOrigin.IMPORT) {
            return OLDEST;
        }
        return Math.max(
                2 * requireNonNullElse(acted, situation.now()).micros() + (write instanceof Write.Unlike ? 1 : 0),
                OLDEST + 1);
    }

    /** A like that has no stamp counts as made at its {@code likedAt}. */
    static boolean isSuperseded(Write.OfUser write, long stamp, UserState user) {
        return write.at() != null
                && stamp
                        < (user.stamp() == NONE && user.likedAt() != null
                                ? 2 * user.likedAt().micros()
                                : user.stamp());
    }
}
