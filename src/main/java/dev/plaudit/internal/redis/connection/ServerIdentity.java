package dev.plaudit.internal.redis.connection;

import dev.plaudit.config.SettingsException;

/**
 * What changes whenever a server may have gone back in time. The replication id itself will not do, since it also changes
 * when a first replica attaches. Each part is 52 bits of an id, which Lua's numbers hold exactly.
 *
 * @param run from {@code run_id}, which is new with each start
 * @param promotion from {@code master_replid2}, which is new with each promotion; 0 if the server remembers none
 */
record ServerIdentity(long run, long promotion) {
    /** For a replica, which answers only reads that need not be fresh. */
    static final ServerIdentity ANY = new ServerIdentity(0, 0);

    private static final int HEX_DIGITS = 13;

    static ServerIdentity of(ServerInfo info) {
        return new ServerIdentity(id(info, "run_id"), 0).updated(info);
    }

    /** @param info at least the section on replication */
    ServerIdentity updated(ServerInfo info) {
        return new ServerIdentity(run, id(info, "master_replid2"));
    }

    private static long id(ServerInfo info, String name) {
        String id = info.field(name);
        if (id.isEmpty()) {
            throw new SettingsException("redis.url names a server whose INFO has no " + name
                    + ", so a restart or a failover would go unnoticed");
        }
        return Long.parseLong(id, 0, HEX_DIGITS, 16);
    }
}
