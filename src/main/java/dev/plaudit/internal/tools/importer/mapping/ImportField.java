package dev.plaudit.internal.tools.importer.mapping;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.client.TerminalText;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A field that a column can give, and the column names that match it. */
public enum ImportField {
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
    PROFILE_AVATAR_URL("profileAvatarUrl"),
    AMOUNT("amount"),
    AT("at"),
    CHOSEN("chosen"),
    PARENT("parent"),
    BASE("base"),
    LOCKED("locked"),
    SCOPE("scope"),
    TRASHED("trashed"),
    CREATED_AT("createdAt");

    /** What a resource has besides its owner and its likes. Each is called as in the API. */
    public static final Set<ImportField> ATTRIBUTES = EnumSet.range(PARENT, CREATED_AT);

    /** An old table's column of such a name could mean anything, so it serves only if --column says so. */
    private static final Set<ImportField> ONLY_WHEN_CHOSEN = EnumSet.range(AMOUNT, CREATED_AT);

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // Stream.toList is immutable
    private final List<String> aliases;

    ImportField(String... names) {
        this.label = names[0];
        this.aliases = Arrays.stream(names).map(ImportField::normalised).toList();
    }

    public static ImportField named(String name) {
        return Arrays.stream(values())
                .filter(field -> normalised(field.label).equals(normalised(name)))
                .findFirst()
                .orElseThrow(() -> new SettingsException("--column takes FIELD=NAME, and " + TerminalText.value(name)
                        + " is none of the fields " + Arrays.toString(values())));
    }

    /** A column's name in lower case, without spaces, hyphens and underscores. */
    static String normalised(String name) {
        return name.replaceAll("[\\h_-]", "").toLowerCase(Locale.ROOT);
    }

    /** Whether the column is the one at that path, or nested in it. */
    static boolean isWithin(String column, String path) {
        return (normalised(column) + ".").startsWith(normalised(path) + ".");
    }

    boolean hasAlias(String column) {
        return !ONLY_WHEN_CHOSEN.contains(this) && aliases.contains(normalised(column));
    }

    public static boolean isKnownColumn(String column) {
        return Arrays.stream(values()).anyMatch(field -> field.hasAlias(column));
    }

    @Override
    public String toString() {
        return label;
    }
}
