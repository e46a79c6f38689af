package dev.plaudit.internal.value.write;

import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import org.jspecify.annotations.Nullable;

/** The ops that only admin calls make. No lock or limit on a user refuses them. */
public sealed interface AdminWrite extends Write.OnResource {
    /**
     * What a snapshot of MySQL showed of a user on a resource, beyond the like itself. An op that carries one does nothing if
     * the user has changed there since.
     *
     * @param stamp 0 for none
     * @param asOf the resource's version in the snapshot
     */
    record Holding(Resource resource, String user, @Nullable Stance hidden, long stamp, long asOf) {}

    sealed interface OfHolding extends AdminWrite, Write.OfUser {
        Holding holding();

        @Override
        default Resource resource() {
            return holding().resource();
        }

        @Override
        default String user() {
            return holding().user();
        }
    }

    /** Gives all that the user has on the resource to the receiver, whose own like wins. */
    record MoveToUser(Holding holding, String receiver) implements OfHolding {}

    /** Turns all that the user has on the resource into a transfer. */
    record MoveToResource(Holding holding, String target, long merge) implements OfHolding {}

    /** Does nothing if the user has been blocked again. */
    record RestoreLike(Holding holding) implements OfHolding {}

    /** Turns the attributes into a transfer, but for {@code locked} and {@code trashed}. */
    record MoveAttributes(Resource resource, String target, long merge) implements AdminWrite {}

    /**
     * Gives a transfer to its target, unless another call has since the snapshot.
     *
     * @param asOf the target's version in the snapshot that showed the transfer
     */
    record Deliver(Transfer transfer, long asOf) implements AdminWrite, Write.OfUser {
        @Override
        public Resource resource() {
            return transfer.target();
        }

        @Override
        public String user() {
            return transfer.user();
        }
    }

    /** Begins or renews a freeze, or ends it. */
    record SetFrozen(Resource resource, boolean frozen) implements AdminWrite {}

    /** Gives the resource a scope if it has none. */
    record InheritScope(Resource resource, String scope) implements AdminWrite {}

    /** Gives the user a hidden like, unless they have a like. */
    record ImportHidden(Resource resource, String user, Stance like) implements AdminWrite, Write.OfUser {}

    /** Does nothing unless the user is blocked with {@code hide}. */
    record HideLike(Resource resource, String user) implements AdminWrite, Write.OfUser {}

    /** Removes the like, a hidden one too, and the record of when the user last acted. */
    record EraseLike(Resource resource, String user) implements AdminWrite, Write.OfUser {}
}
