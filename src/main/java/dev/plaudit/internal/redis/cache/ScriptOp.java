package dev.plaudit.internal.redis.cache;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing to do to a resource, as {@code apply_ops.lua} takes it. */
public record ScriptOp(
        Kind kind,
        Change.Source source,
        @Nullable String user,
        @Nullable String other,
        @Nullable String reaction,
        @Nullable String owner,
        @Nullable Moment likedAt) {

    /** In the script's order. */
    public enum Kind {
        /** Leaves an existing like as it is. */
        LIKE,
        /** Also replaces the reaction of an existing like. */
        REACT,
        UNLIKE,
        MOVE,
        SET_OWNER,
        REPLACE_OWNER
    }

    public static ScriptOp like(Change.Source source, Write.Like like, String defaultReaction) {
        Kind kind = like.reaction() == null ? Kind.LIKE : Kind.REACT;
        return new ScriptOp(
                kind,
                source,
                like.user(),
                null,
                requireNonNullElse(like.reaction(), defaultReaction),
                like.owner(),
                like.likedAt());
    }

    public static ScriptOp unlike(Change.Source source, String user) {
        return new ScriptOp(Kind.UNLIKE, source, user, null, null, null, null);
    }

    /** Takes the user's like away, and gives it to the heir unless they have their own. */
    public static ScriptOp move(String user, String heir) {
        return new ScriptOp(Kind.MOVE, Change.Source.ADMIN, user, heir, null, null, null);
    }

    public static ScriptOp setOwner(Change.Source source, @Nullable String owner) {
        return new ScriptOp(Kind.SET_OWNER, source, null, null, null, owner, null);
    }

    /** Only if the resource still has the expected owner. */
    public static ScriptOp replaceOwner(String expected, @Nullable String owner) {
        return new ScriptOp(Kind.REPLACE_OWNER, Change.Source.ADMIN, null, expected, null, owner, null);
    }

    /** Those whose likes it must know. */
    public Stream<String> users() {
        return Stream.of(user, kind == Kind.MOVE ? other : null).filter(Objects::nonNull);
    }
}
