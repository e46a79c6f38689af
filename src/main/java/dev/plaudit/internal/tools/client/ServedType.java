package dev.plaudit.internal.tools.client;

/**
 * Those of a type's settings that decide which ops its rows become.
 *
 * @param defaultReaction the one that a plain like takes
 * @param severalReactions whether a user may have more than one on a resource
 * @param lateWrites whether a write may say when the user acted
 */
public record ServedType(String defaultReaction, boolean severalReactions, boolean lateWrites) {
    static final ServedType UNDECLARED = new ServedType("like", false, false);

    /** For a dry run, which asks no service. */
    public static final ServedType UNKNOWN = new ServedType("like", false, true);
}
