package dev.plaudit.internal.tools.importer;

import dev.plaudit.config.SettingsException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What a column can mean, and the names it goes by. */
public enum Field {
    TYPE("type"),
    /** Never "id", which in a table of likes is the row's own number. */
    RESOURCE("resource", "resource_id", "item_id", "article_id", "post_id"),
    USER("user", "user_id"),
    REACTION("reaction"),
    OWNER("owner", "owner_id", "author_id"),
    LIKED_AT("likedAt", "timestamp", "created_at", "create_time", "gmt_create"),
    DELETED("deleted", "is_deleted", "deleted_at"),
    OP("op"),
    PROFILE_NAME("profileName"),
    PROFILE_AVATAR_URL("profileAvatarUrl");

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // Stream.toList is immutable
    private final List<String> aliases;

    Field(String... names) {
        this.label = names[0];
        this.aliases = Arrays.stream(names).map(Field::plain).toList();
    }

    public static Field named(String name) {
        return Arrays.stream(values())
                .filter(field -> plain(field.label).equals(plain(name)))
                .findFirst()
                .orElseThrow(() -> new SettingsException("--column takes FIELD=NAME, and " + Shown.value(name)
                        + " is none of the fields " + Arrays.toString(values())));
    }

    /** A column's name without what makes no difference to it. */
    static String plain(String name) {
        return name.replaceAll("[\\h_-]", "").toLowerCase(Locale.ROOT);
    }

    boolean goesBy(String plainName) {
        return aliases.contains(plainName);
    }

    @Override
    public String toString() {
        return label;
    }
}
