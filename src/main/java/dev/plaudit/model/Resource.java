package dev.plaudit.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.zip.CRC32;

/** Something that can be liked. */
public record Resource(String type, String id) {
    /** No caller can name this type, so it never meets a real one. */
    private static final String PROFILE = "@";

    /**
     * A profile is cached, journalled and recovered as a resource with no likers, whose owner field holds its JSON.
     * That gives it every promise that likes have, with no second mechanism.
     */
    public static Resource profileOf(String user) {
        return new Resource(PROFILE, user);
    }

    @JsonIgnore
    public boolean isProfile() {
        return type.equals(PROFILE);
    }

    public static Resource named(String name) {
        int colon = name.indexOf(':');
        return new Resource(name.substring(0, colon), name.substring(colon + 1));
    }

    /** Unambiguous, because a type has no colon. */
    public String name() {
        return type + ':' + id;
    }

    /** Part of the stored format: a resource's partition never changes. */
    public int partition(int partitions) {
        CRC32 hash = new CRC32();
        hash.update(name().getBytes(UTF_8));
        return (int) (hash.getValue() % partitions);
    }
}
