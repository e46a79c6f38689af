package dev.plaudit.internal.value.write;

import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Stance;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that an op changes. The journal is a series of these, and each takes one version. */
public sealed interface Effect {
    /** An effect on what one user has on the resource. */
    sealed interface UserEffect extends Effect {
        String user();
    }

    /**
     * An empty map stands for no like.
     *
     * @param likedAt null for a like that is made in the same commit, and so takes the time of that step
     */
    record LikeChange(
            Change.Source source,
            String user,
            Map<String, Integer> from,
            Map<String, Integer> to,
            @Nullable Moment likedAt)
            implements UserEffect {}

    /** Holds all of the attributes, as they are afterwards. */
    record AttributeChange(Change.Source source, @Nullable String owner, Attributes attributes) implements Effect {}

    /** @param until null ends the freeze */
    record FreezeChange(@Nullable Moment until) implements Effect {}

    /** A higher stamp that the user has already stays. */
    record StampRaise(String user, long stamp) implements UserEffect {}

    record StampRemoval(String user) implements UserEffect {}

    /** A hidden like that the user has already stays. */
    record HiddenSave(String user, Stance like) implements UserEffect {}

    /** @param reaction the one to take out of the hidden like, or null for all of it */
    record HiddenRemoval(String user, @Nullable String reaction) implements UserEffect {}

    /** On a merge's source: stores a transfer to the resource of the same type that has the id {@code target}. */
    record TransferStart(String user, String target, long merge, Transfer.Contents contents) implements UserEffect {}

    /** On a merge's target: deletes the transfer. */
    record TransferEnd(String user, long merge) implements UserEffect {}
}
