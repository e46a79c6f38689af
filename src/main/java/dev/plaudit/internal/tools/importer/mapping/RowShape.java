package dev.plaudit.internal.tools.importer.mapping;

import java.util.List;
import java.util.Set;

/** What a row holds. Only the exact shapes of an export count as something else than a like, never a like with a missing cell. */
public enum RowShape {
    LIKE,
    OWNER,

    /** A resource's parent, base or lock, with no like. */
    ATTRIBUTES,
    PROFILE,

    /** A change from the log. */
    EVENT,

    /** A line that --compare wrote. */
    DIFFERENCE;

    /** The key that marks a line of --compare. */
    public static final String DIFFERENCE_KEY = "plauditDifference";

    private static final Set<String> ATTRIBUTE_KEYS = Set.of("type", "resource", "parent", "base", "locked");
    private static final Set<String> LIKE_KEYS = Set.of("type", "resource", "user", "reaction", "likedAt", "chosen");

    /** The fields that are read without --column, beyond the usual ones, if Plaudit itself wrote a line with these keys. */
    static Set<ImportField> ownFields(List<String> keys) {
        if (keys.contains("eventId")) {
            return Set.of(ImportField.CHOSEN, ImportField.PARENT, ImportField.BASE, ImportField.LOCKED);
        }
        if (keys.contains(DIFFERENCE_KEY)) {
            return Set.of(ImportField.CHOSEN, ImportField.AT);
        }
        if (ATTRIBUTE_KEYS.containsAll(keys) && keys.containsAll(List.of("type", "resource"))) {
            return Set.of(ImportField.PARENT, ImportField.BASE, ImportField.LOCKED);
        }
        return LIKE_KEYS.equals(Set.copyOf(keys)) ? Set.of(ImportField.CHOSEN) : Set.of();
    }
}
