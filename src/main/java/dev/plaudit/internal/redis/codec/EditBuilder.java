package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.ResourceEdit;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replays the steps of a journal record on the tally that it starts with. */
final class EditBuilder {
    private final Resource resource;
    private final int partition;
    private final long lead;
    private final Tally before;
    private final List<Change> changes = new ArrayList<>(2);
    private final List<ResourceEdit.StampEdit> stamps = new ArrayList<>(0);
    private final List<ResourceEdit.HiddenEdit> hidden = new ArrayList<>(0);
    private Tally tally;

    /** @param lead how far the versions are ahead of the time */
    EditBuilder(Resource resource, int partition, long lead, Tally before) {
        this.resource = resource;
        this.partition = partition;
        this.lead = lead;
        this.before = before;
        this.tally = before;
    }

    Tally tally() {
        return tally;
    }

    void changeLike(
            Change.Source source,
            long version,
            String user,
            Moment likedAt,
            Map<String, Integer> from,
            Map<String, Integer> to) {
        tally = tally.changed(version, from, to);
        changes.add(new Change(
                Change.eventId(version, partition),
                from.isEmpty() ? Change.Op.LIKE : to.isEmpty() ? Change.Op.UNLIKE : Change.Op.REACT,
                source,
                resource.type(),
                resource.id(),
                user,
                Choices.earliest(to.isEmpty() ? from : to),
                tally.owner(),
                likedAt,
                new Moment(version - lead),
                tally.count(),
                version,
                Choices.unlessPlain(to),
                from.isEmpty() ? null : from,
                null,
                null,
                null,
                null,
                null,
                null,
                null));
    }

    void changeAttributes(Change.Source source, long version, @Nullable String owner, Attributes attributes) {
        tally = tally.withAttributes(version, owner, attributes);
        changes.add(new Change(
                Change.eventId(version, partition),
                Change.Op.OWNER,
                source,
                resource.type(),
                resource.id(),
                null,
                null,
                owner,
                null,
                new Moment(version - lead),
                tally.count(),
                version,
                null,
                null,
                attributes.parent(),
                attributes.base(),
                attributes.locked(),
                null,
                null,
                null,
                null));
    }

    void changeStamp(long version, String user, long stamp) {
        tally = tally.atVersion(version);
        stamps.add(new ResourceEdit.StampEdit(user, stamp, new Moment(version - lead)));
    }

    void changeHidden(long version, ResourceEdit.HiddenEdit edit) {
        tally = tally.atVersion(version);
        hidden.add(edit);
    }

    ResourceEdit build() {
        return new ResourceEdit(resource, partition, before, tally, changes, stamps, hidden);
    }
}
