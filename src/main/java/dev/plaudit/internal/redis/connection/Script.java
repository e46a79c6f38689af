package dev.plaudit.internal.redis.connection;

import dev.plaudit.internal.runtime.ClasspathResources;
import dev.plaudit.internal.runtime.Digests;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Lua script, with {@code common.lua} ahead of it.
 *
 * @param name that of its last file, for its spans
 */
public record Script(String name, String source, String sha, Access access) {

    /** What Redis may do with it when it is a replica, or full. */
    public enum Access {
        READS(" flags=no-writes"),
        /** Refused before it starts when Redis is full, so that it never stops half-way. */
        GROWS(""),
        /** Runs when Redis is full, since that is how Redis gets emptier. */
        DRAINS(" flags=allow-oom");

        private final String flags;

        Access(String flags) {
            this.flags = flags;
        }
    }

    public static Script of(Access access, String... files) {
        String source = Stream.concat(Stream.of("common"), Stream.of(files))
                .map(name -> ClasspathResources.text(Script.class, "/dev/plaudit/internal/redis/" + name + ".lua"))
                .collect(Collectors.joining("\n", "#!lua" + access.flags + "\n", ""));
        return new Script(
                files[files.length - 1].replaceFirst(".*/", ""),
                source,
                HexFormat.of().formatHex(Digests.of("SHA-1", source)),
                access);
    }
}
