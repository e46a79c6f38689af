package dev.plaudit.internal.like.write;

import dev.plaudit.config.Types;
import dev.plaudit.internal.rules.Rules;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Holds a write against its type's settings, as far as that needs nothing stored. The rest is {@link Rules}'s. */
final class WriteChecks {
    /** How far ahead of this node's clock a user's may be. */
    private static final Duration MAX_AHEAD = Duration.ofMinutes(1);

    private WriteChecks() {}

    /** Throws a 400. */
    static void check(Write.OfUser write, TypeRules rules) {
        Types.Type type = rules.settings();
        if (write instanceof Write.Like like) {
            if (like.reaction() != null && !type.anyReaction() && !rules.lists(like.reaction())) {
                throw Problem.invalid("reaction must be one of " + String.join(", ", type.reactions()));
            }
        }
        Moment at = write.at();
        if (at != null) {
            checkTime(at, type.lateWrites());
        }
    }

    private static void checkTime(Moment at, @Nullable Duration lateWrites) {
        if (lateWrites == null) {
            throw Problem.invalid("at needs a type that has lateWrites in its settings");
        }
        Moment now = Moment.now();
        if (at.micros() < now.minus(lateWrites).micros()) {
            throw Problem.invalid("at must not be older than the type's lateWrites");
        }
        if (at.minus(MAX_AHEAD).micros() > now.micros()) {
            throw Problem.invalid("at must not be more than a minute ahead");
        }
    }
}
