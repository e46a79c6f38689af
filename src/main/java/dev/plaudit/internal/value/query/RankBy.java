package dev.plaudit.internal.value.query;

import dev.plaudit.model.Word;

/** What a top list or a ranking is ordered by. */
public enum RankBy implements Word {
    LIKES,
    SCORE
}
