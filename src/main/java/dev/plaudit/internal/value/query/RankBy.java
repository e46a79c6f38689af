package dev.plaudit.internal.value.query;

import dev.plaudit.config.Types;
import dev.plaudit.model.Word;

/** What a ranking is ordered by. A top list takes the first two, and each other needs the type's {@code sorts} to list it. */
public enum RankBy implements Word {
    LIKES,
    SCORE,
    HOT,
    BEST,
    CONTROVERSIAL,
    RATING;

    public static RankBy of(Types.Sort sort) {
        return valueOf(sort.name());
    }

    public boolean isSort() {
        return this != LIKES && this != SCORE;
    }
}
