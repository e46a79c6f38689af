package dev.plaudit.internal.value;

import dev.plaudit.model.Stance;

/** What MySQL said of a user's like. It holds every change of the resource up to the version {@code asOf}. */
public record StoredLike(Stance stance, long asOf) {}
