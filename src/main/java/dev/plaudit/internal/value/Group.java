package dev.plaudit.internal.value;

import dev.plaudit.model.Word;

/** The resources that have one owner, or one parent. */
public record Group(Kind kind, String id) {

    public enum Kind implements Word {
        OWNER,
        PARENT
    }
}
