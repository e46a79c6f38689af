package dev.plaudit.internal.like.copy;

import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.runtime.Digests;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A user as the copy knows them: by fingerprints, so that it holds nobody's id. Confined to one thread. */
public final class Viewer {
    /** Nobody outside this process can find two ids with one fingerprint. */
    private static final String KEY = UUID.randomUUID().toString();

    private final String id;
    private final long forFilters;
    private @Nullable UUID forTables;

    public Viewer(String id) {
        this.id = id;
        this.forFilters = LikerFilter.fingerprint(id);
    }

    long forFilters() {
        return forFilters;
    }

    UUID forTables() {
        if (forTables == null) {
            forTables = forTables(id);
        }
        return forTables;
    }

    /** 128 bits. */
    static UUID forTables(String id) {
        ByteBuffer digest = ByteBuffer.wrap(Digests.of("SHA-256", KEY + id));
        return new UUID(digest.getLong(), digest.getLong());
    }
}
