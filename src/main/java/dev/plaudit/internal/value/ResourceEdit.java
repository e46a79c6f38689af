package dev.plaudit.internal.value;

import dev.plaudit.model.Change;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Tally;
import java.util.List;

/** What one script call did to one resource. The journal is a series of these. */
public record ResourceEdit(Resource resource, int partition, Tally before, Tally after, List<Change> changes) {}
