package dev.plaudit.internal.value.write;

import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Replays committed effects on the tally that they started from. */
public final class EditBuilder {
    private final Resource resource;
    private final int partition;
    private final long clockSkew;
    private final Tally before;
    private final @Nullable ToLongFunction<Tally> scoring;
    private final List<Change> changes = new ArrayList<>(1);
    private final List<Effect.UserEffect> unlogged = new ArrayList<>(0);
    private Tally tally;

    /**
     * @param clockSkew how far the versions are ahead of the time
     * @param scoring null if the changes get no score
     */
    public EditBuilder(
            Resource resource, int partition, long clockSkew, Tally before, @Nullable ToLongFunction<Tally> scoring) {
        this.resource = resource;
        this.partition = partition;
        this.clockSkew = clockSkew;
        this.before = before;
        this.scoring = scoring;
        this.tally = before;
    }

    public Tally tally() {
        return tally;
    }

    public void apply(long version, Effect effect) {
        if (effect instanceof Effect.LikeChange like) {
            tally = tally.changed(version, like.from(), like.to());
            changes.add(change(like, new Moment(version - clockSkew)));
        } else if (effect instanceof Effect.AttributeChange set) {
            tally = tally.withAttributes(version, set.owner(), set.attributes());
            changes.add(change(set, new Moment(version - clockSkew)));
        } else if (effect instanceof Effect.FreezeChange freeze) {
            tally = tally.withFreeze(version, freeze.until());
        } else {
            tally = tally.atVersion(version);
            unlogged.add((Effect.UserEffect) effect);
        }
    }

    /** The time of a like that one of the effects so far has made. */
    public Moment likedAt(String user) {
        int last = changes.size() - 1;
        while (!user.equals(changes.get(last).user())) {
            last--;
        }
        return requireNonNull(changes.get(last).likedAt());
    }

    public ResourceEdit build() {
        return new ResourceEdit(resource, partition, before, tally, changes, unlogged);
    }

    private Change change(Effect.LikeChange like, Moment at) {
        boolean isNew = like.from().isEmpty();
        boolean isGone = like.to().isEmpty();
        return new Change(
                Change.eventId(tally.version(), partition),
                isNew ? Change.Op.LIKE : isGone ? Change.Op.UNLIKE : Change.Op.REACT,
                like.source(),
                resource.type(),
                resource.id(),
                like.user(),
                Choices.earliest(isGone ? like.from() : like.to()),
                tally.owner(),
                like.likedAt() != null ? like.likedAt() : isNew ? at : likedAt(like.user()),
                at,
                tally.count(),
                tally.version(),
                Choices.unlessPlain(like.to()),
                isNew ? null : like.from(),
                null,
                null,
                null,
                null,
                null,
                null,
                score());
    }

    private Change change(Effect.AttributeChange set, Moment at) {
        Attributes values = set.attributes();
        return new Change(
                Change.eventId(tally.version(), partition),
                Change.Op.OWNER,
                set.source(),
                resource.type(),
                resource.id(),
                null,
                null,
                set.owner(),
                null,
                at,
                tally.count(),
                tally.version(),
                null,
                null,
                values.parent(),
                values.base(),
                values.locked(),
                values.scope(),
                values.trashed(),
                values.createdAt(),
                score());
    }

    private @Nullable Long score() {
        return scoring == null ? null : scoring.applyAsLong(tally);
    }
}
