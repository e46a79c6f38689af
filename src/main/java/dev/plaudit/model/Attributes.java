package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What a backend has set on a resource, besides its owner. Null stands for not set.
 *
 * @param parent groups resources, as an article does its comments
 * @param base likes from before, whose users are not known
 * @param locked true or null: whether new likes and reactions are refused
 * @param scope the group whose members alone may reach it
 * @param trashed true or null: whether it is deleted but can come back
 * @param createdAt when it was posted
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Attributes(
        @Nullable String parent,
        @Nullable Long base,
        @Nullable Boolean locked,
        @Nullable String scope,
        @Nullable Boolean trashed,
        @Nullable Moment createdAt) {
    public static final Attributes NONE = new Attributes(null, null, null, null, null, null);

    public Attributes withParent(@Nullable String value) {
        return new Attributes(value, base, locked, scope, trashed, createdAt);
    }

    public Attributes withBase(@Nullable Long value) {
        return new Attributes(parent, value, locked, scope, trashed, createdAt);
    }

    public Attributes withLocked(boolean value) {
        return new Attributes(parent, base, value ? true : null, scope, trashed, createdAt);
    }

    public Attributes withScope(@Nullable String value) {
        return new Attributes(parent, base, locked, value, trashed, createdAt);
    }

    public Attributes withTrashed(boolean value) {
        return new Attributes(parent, base, locked, scope, value ? true : null, createdAt);
    }

    public Attributes withCreatedAt(@Nullable Moment value) {
        return new Attributes(parent, base, locked, scope, trashed, value);
    }
}
