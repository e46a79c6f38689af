package dev.plaudit.internal.value.query;

import dev.plaudit.model.Word;

/** The resources that have one owner, or one parent. */
public record Group(GroupedBy kind, String id) {

    public enum GroupedBy implements Word {
        OWNER,
        PARENT
    }
}
