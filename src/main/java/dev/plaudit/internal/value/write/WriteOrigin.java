package dev.plaudit.internal.value.write;

import dev.plaudit.model.Change;

/** Who is behind a write, as far as that bears on how it is decided. */
public enum WriteOrigin {
    END_USER(Change.Source.USER),
    BACKEND(Change.Source.USER),
    IMPORT(Change.Source.IMPORT),
    ADMIN(Change.Source.ADMIN);

    private final Change.Source source;

    WriteOrigin(Change.Source source) {
        this.source = source;
    }

    /** What the log says. */
    public Change.Source source() {
        return source;
    }

    /** Imports and admin calls pass by once, and say nothing of how busy a resource is. */
    public boolean isBulk() {
        return source != Change.Source.USER;
    }
}
