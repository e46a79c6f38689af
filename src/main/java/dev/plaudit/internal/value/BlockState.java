package dev.plaudit.internal.value;

/** What moderation has done to a user. The order is part of the stored format. */
public enum BlockState {
    NONE,
    /** The block has been lifted, and hidden likes are being brought back. */
    RESTORING,
    /** Not blocked, but a merge or an import has given them hidden likes. */
    HAS_HIDDEN_LIKES,
    /** They may have hidden likes from before, too. */
    BLOCKED,
    BLOCKED_AND_HIDDEN;

    public boolean isBlocked() {
        return this == BLOCKED || this == BLOCKED_AND_HIDDEN;
    }

    public boolean keepsLikesHidden() {
        return this != NONE && this != RESTORING;
    }
}
