package dev.plaudit.internal.auth;

import dev.plaudit.config.Types;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Problem;
import org.jspecify.annotations.Nullable;

/** What a type's settings ask of an end user's own write, as far as that needs nothing stored. */
final class EndUserWrites {
    private EndUserWrites() {}

    /** Null if there is none. Whatever was given may be taken back, even if it could not be given now. */
    static @Nullable Problem refusal(Write.OfUser write, Types.Type type) {
        if (type.endUsers() != Types.EndUsers.WRITE) {
            return Problem.forbidden("the type has endUsers: read, so only a backend may write to it")
                    .because(Problem.Reason.READ_ONLY);
        }
        if (!(write instanceof Write.Like like)) {
            return null;
        }
        if (!type.idPrefixes().isEmpty()
                && type.idPrefixes().stream().noneMatch(like.resource().id()::startsWith)) {
            return Problem.notFound("id must start with one of the type's idPrefixes")
                    .because(Problem.Reason.ID_PREFIX);
        }
        String reaction = like.reaction();
        if (reaction != null && type.anyReaction() && !type.anyText() && !isListedOrEmoji(reaction, type)) {
            return Problem.invalid(
                    "reaction must be exactly one emoji, or one of " + String.join(", ", type.reactions()));
        }
        return null;
    }

    private static boolean isListedOrEmoji(String reaction, Types.Type type) {
        return Emoji.isExactlyOne(reaction)
                || type.reactions().stream().map(IdRules::storedReaction).anyMatch(reaction::equals);
    }
}
