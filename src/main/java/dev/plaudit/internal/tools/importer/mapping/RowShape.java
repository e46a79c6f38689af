package dev.plaudit.internal.tools.importer.mapping;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a row holds. Only the exact shapes of an export count as something else than a like, never a like with a missing cell. */
public enum RowShape {
    LIKE,
    /** A resource's owner or other attributes, with no like. */
    ATTRIBUTES,
    PROFILE,

    /** A change from the log. */
    EVENT,

    /** A line that --compare wrote. */
    DIFFERENCE;

    /** The key that marks a line of --compare. */
    public static final String DIFFERENCE_KEY = "plauditDifference";

    private static final Set<String> LIKE_KEYS = Set.of("type", "resource", "user", "reaction", "likedAt", "chosen");

    /** The fields that are read without --column, beyond the usual ones, if Plaudit itself wrote a line with these keys. */
    static Set<ImportField> ownFields(List<String> keys) {
        if (keys.contains("eventId")) {
            return EnumSet.range(ImportField.CHOSEN, ImportField.CREATED_AT);
        }
        if (keys.contains(DIFFERENCE_KEY)) {
            return Set.of(ImportField.CHOSEN, ImportField.AT);
        }
        long attributes = ImportField.ATTRIBUTES.stream()
                .filter(field -> keys.contains(field.toString()))
                .count();
        if (keys.size() == 2 + attributes && keys.containsAll(List.of("type", "resource"))) {
            return ImportField.ATTRIBUTES;
        }
        return LIKE_KEYS.equals(Set.copyOf(keys)) ? Set.of(ImportField.CHOSEN) : Set.of();
    }
}
