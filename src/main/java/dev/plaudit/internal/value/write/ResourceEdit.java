package dev.plaudit.internal.value.write;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one script call did to one resource. The journal is a series of these. */
public record ResourceEdit(
        Resource resource,
        int partition,
        Tally before,
        Tally after,
        List<Change> changes,
        List<StampEdit> stamps,
        List<HiddenEdit> hidden) {
    /** @param stamp orders the user's writes, as {@code rules.lua} says; below 0, the user's stamp is forgotten */
    public record StampEdit(String user, long stamp, Moment written) {}

    /**
     * @param like {@link Stance#NONE} deletes the hidden like
     * @param onlyReaction if set, only this reaction is deleted from it
     */
    public record HiddenEdit(
            String user, Stance like, @Nullable String onlyReaction) {}
}
