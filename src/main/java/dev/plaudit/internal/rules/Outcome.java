package dev.plaudit.internal.rules;

/** What became of an op that was not refused. */
public enum Outcome {
    LIKED,
    UNLIKED,
    REACTED,
    ATTRIBUTES_SET,
    /** Nothing that the log shows has changed. A stamp or a hidden like may have. */
    UNCHANGED,
    /** The user has acted later than this late write. */
    SUPERSEDED,
    /** The snapshot that an admin call made the op from is out of date. */
    OUTDATED,
    /** It would be a new like, which must be charged to a daily limit first. */
    NEEDS_ALLOWANCE;

    public boolean isChange() {
        return compareTo(UNCHANGED) < 0;
    }
}
