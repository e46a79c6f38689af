package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Stance;

/**
 * @param stance the like afterwards
 * @param tally the resource afterwards
 */
public record WriteResult(WriteOutcome outcome, Stance stance, Tally tally) {}
