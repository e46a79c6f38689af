package dev.plaudit.internal.rules;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Stance;

/**
 * @param stance the like of the op's user afterwards
 * @param tally the resource afterwards
 */
public record WriteResult(Outcome outcome, Stance stance, Tally tally) implements OpResult {}
