package dev.plaudit.internal.value.query;

import dev.plaudit.model.Word;

/** The resources that have one owner, or one parent, or all of a type. */
public record Group(GroupedBy kind, String id) {
    public static final Group WHOLE_TYPE = new Group(GroupedBy.TYPE, "");

    public enum GroupedBy implements Word {
        OWNER,
        PARENT,
        TYPE
    }
}
