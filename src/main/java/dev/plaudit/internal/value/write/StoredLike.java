package dev.plaudit.internal.value.write;

import dev.plaudit.model.Stance;

/**
 * What MySQL said of a user's like. It holds every change of the resource up to the version {@code asOf}.
 *
 * @param stamp of the user's newest write, on a type with {@code lateWrites}; 0 if there is none
 */
public record StoredLike(Stance stance, long asOf, long stamp) {}
