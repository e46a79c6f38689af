package dev.plaudit.internal.rules;

import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Moment;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that an op is decided from.
 *
 * @param users answers for those whom {@link Rules#usersOf} names
 */
public record Situation(
        TypeRules type,
        Tally tally,
        Function<String, UserState> users,
        Function<String, BlockState> blocks,
        Author author,
        Moment now) {
    UserState user(String user) {
        return users.apply(user);
    }

    BlockState block(String user) {
        return blocks.apply(user);
    }

    boolean isByEndUser() {
        return author.origin() == WriteOrigin.END_USER;
    }

    /** Whether the type keeps this user from liking a resource that has this owner. */
    boolean isSelfLike(String user, @Nullable String owner) {
        return !type.settings().selfLikes() && user.equals(owner);
    }

    Situation with(Tally changed) {
        return new Situation(type, changed, users, blocks, author, now);
    }
}
