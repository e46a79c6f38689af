package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What a backend has set on a resource, besides its owner.
 *
 * @param parent groups resources, as an article does its comments
 * @param base likes from before, whose users are not known
 * @param locked true or null: whether new likes and reactions are refused
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Attributes(
        @Nullable String parent,
        @Nullable Long base,
        @Nullable Boolean locked) {
    public static final Attributes NONE = new Attributes(null, null, null);

    public static Attributes of(@Nullable String parent, @Nullable Long base, boolean locked) {
        return parent == null && base == null && !locked ? NONE : new Attributes(parent, base, locked ? true : null);
    }
}
