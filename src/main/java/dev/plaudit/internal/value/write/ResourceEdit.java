package dev.plaudit.internal.value.write;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Change;
import dev.plaudit.model.Resource;
import java.util.List;

/**
 * What one script call did to one resource.
 *
 * @param changes for the log
 * @param unlogged the effects on stamps, hidden likes and transfers
 */
public record ResourceEdit(
        Resource resource,
        int partition,
        Tally before,
        Tally after,
        List<Change> changes,
        List<Effect.UserEffect> unlogged) {}
