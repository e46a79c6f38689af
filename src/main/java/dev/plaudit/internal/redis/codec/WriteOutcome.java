package dev.plaudit.internal.redis.codec;

import dev.plaudit.model.Problem;
import org.jspecify.annotations.Nullable;

/** What became of an op, in the order of {@code rules.lua}. The first five are part of the journal's format. */
public enum WriteOutcome {
    LIKED,
    UNLIKED,
    REACTED,
    OWNED,
    /** Only the user's stamp or hidden like changed. */
    NOTED,
    UNCHANGED,
    SUPERSEDED,
    LOCKED,
    BLOCKED,
    OWN_RESOURCE,
    UNREGISTERED,
    USER_LIMIT,
    RESOURCE_LIMIT,
    /** Only MySQL knows whether the user likes it, or when they last acted. */
    NEEDS_LOOKUP,
    /** The entry is bare where a user asks. */
    NEEDS_LOAD,
    /** An earlier op that it must follow was not decided. */
    SKIPPED,
    NO_ROOM;

    public boolean isChange() {
        return compareTo(NOTED) < 0;
    }

    public boolean isDecided() {
        return compareTo(NEEDS_LOOKUP) < 0;
    }

    /** What the caller is told, if the op was refused. */
    public @Nullable Problem refusal() {
        return switch (this) {
            case LOCKED -> new Problem(Problem.Kind.LOCKED, "the resource is locked");
            case BLOCKED -> new Problem(Problem.Kind.BLOCKED, "user is blocked");
            case OWN_RESOURCE -> Problem.forbidden("user owns the resource, and its type has selfLikes: false");
            case UNREGISTERED -> new Problem(Problem.Kind.NOT_FOUND, "the resource has neither an owner nor a parent");
            case USER_LIMIT ->
                new Problem(Problem.Kind.LIMIT_REACHED, "user has as many reactions here as the type's perUser allows");
            case RESOURCE_LIMIT -> new Problem(Problem.Kind.LIMIT_REACHED, "the resource has 100 different reactions");
            default -> null;
        };
    }
}
