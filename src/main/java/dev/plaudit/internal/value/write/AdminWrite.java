package dev.plaudit.internal.value.write;

import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;

/** The ops that only admin calls make. No lock, block or limit on a user refuses them. */
public sealed interface AdminWrite extends Write.OfUser {
    /** Takes the user's like away, and gives it to the receiver unless they have their own. */
    record MoveLike(Resource resource, String user, String receiver) implements AdminWrite {}

    /** Gives the user a whole like, shown or hidden, unless they have one. */
    record PutLike(Resource resource, String user, Stance like, boolean hidden) implements AdminWrite {}

    /** Does nothing unless the user is blocked with {@code hide}. */
    record HideLike(Resource resource, String user) implements AdminWrite {}

    /**
     * Does nothing if the user has been blocked again, or if the hidden like may have changed.
     *
     * @param asOf the resource's version in MySQL before the hidden like was read
     */
    record RestoreLike(Resource resource, String user, Stance like, long asOf) implements AdminWrite {}

    /** Removes the like, a hidden one too, and the record of when the user last acted. */
    record EraseLike(Resource resource, String user) implements AdminWrite {}
}
