package dev.plaudit.internal.value.write;

import java.util.List;

/** A stretch of one or more journals, as MySQL will take it. Each list is in its journals' order. */
public record Edits(List<ResourceEdit> resources, List<ProfileEdit> profiles) {
    public static final Edits NONE = new Edits(List.of(), List.of());

    public static Edits concat(List<Edits> parts) {
        return new Edits(
                parts.stream().flatMap(part -> part.resources.stream()).toList(),
                parts.stream().flatMap(part -> part.profiles.stream()).toList());
    }

    public int changes() {
        return profiles.size()
                + resources.stream().mapToInt(edit -> edit.changes().size()).sum();
    }
}
