package dev.plaudit.internal.redis.codec;

import dev.plaudit.model.Stance;
import dev.plaudit.model.Tally;

/**
 * @param stance the like afterwards
 * @param tally the resource afterwards
 */
public record WriteResult(WriteOutcome outcome, Stance stance, Tally tally) {}
