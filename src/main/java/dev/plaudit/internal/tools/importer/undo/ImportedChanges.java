package dev.plaudit.internal.tools.importer.undo;

import static java.util.Objects.requireNonNull;

import dev.plaudit.bus.Replies;
import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.importer.mapping.ImportField;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.model.Change;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What imports have done to one like, or to one resource's attributes, since a cursor of the log. */
final class ImportedChanges {
    /** The first change by an import that nothing else has followed. */
    private @Nullable Change first;

    private @Nullable Change last;

    /** The log has only what attributes became. What they were comes from an earlier change, or else from the export. */
    private JsonObject earlier = new JsonObject();

    /** Takes a change from the log, or a line that an earlier export has about the resource. */
    void add(String json) {
        JsonObject line = new JsonObject(json);
        if (!line.containsKey("eventId")) {
            earlier.mergeIn(line);
            return;
        }
        last = Replies.changes(JsonObject.of("changes", JsonArray.of(line))).get(0);
        if (last.source() != Change.Source.IMPORT) {
            earlier = line;
            first = null;
        } else if (first == null) {
            first = last;
        }
    }

    /** Null if there is nothing to take back. */
    @Nullable
    Change first() {
        return first;
    }

    List<BatchOp> restoreLike(Change from) {
        Change to = requireNonNull(last);
        String user = requireNonNull(from.user());
        List<BatchOp> ops = new ArrayList<>();
        // A standing like keeps its time, so one that was made again has to go first.
        if (to.op() != Change.Op.UNLIKE
                && (from.op() == Change.Op.LIKE || !Objects.equals(from.likedAt(), to.likedAt()))) {
            ops.add(new BatchOp.UnlikeOp(from.type(), from.id(), user, null));
        }
        if (from.op() != Change.Op.LIKE) {
            BatchOp.LikeOp like = new BatchOp.LikeOp(from.type(), from.id(), user, null, null, from.likedAt(), null);
            ops.addAll(like.choosing(Choices.of(from.reaction(), from.previous())));
        }
        return ops;
    }

    boolean logHasEarlierAttributes() {
        return earlier.containsKey("eventId");
    }

    /** With null for each that was not set. */
    Map<String, @Nullable Object> earlierAttributes() {
        JsonObject values = JsonObject.of("owner", earlier.getValue("owner"));
        ImportField.ATTRIBUTES.forEach(field -> values.put(field.toString(), earlier.getValue(field.toString())));
        return values.getMap();
    }
}
