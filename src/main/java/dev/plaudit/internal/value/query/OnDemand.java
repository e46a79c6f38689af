package dev.plaudit.internal.value.query;

/** What would cost every like of a type, though few types need it. The fold keeps it from the first request for it on. */
public enum OnDemand {
    /** The whole type in the order of likes and of score. */
    TYPE_RANKING,
    /** The top lists of its owners. */
    OWNER_LISTS
}
