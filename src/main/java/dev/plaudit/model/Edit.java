package dev.plaudit.model;

import java.util.List;

/** What one script call did to one resource. The journal is a series of these. */
public record Edit(Resource resource, int partition, Tally before, Tally after, List<Change> changes) {}
