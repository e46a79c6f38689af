package dev.plaudit.internal.redis.connection;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.StoreException;

/** Refuses a Redis that Plaudit could not keep its promises on. It uses INFO, since managed services disable CONFIG. */
final class ServerRequirements {
    private ServerRequirements() {}

    static void check(ServerInfo info, boolean clustered) {
        if (info.field("redis_version").matches("[1-6]\\..*")) {
            throw new SettingsException("redis.url must name Redis 7 or newer, or Valkey");
        }
        // Valkey calls it server_mode.
        if (info.field("redis_mode").equals("sentinel")
                || info.field("server_mode").equals("sentinel")) {
            throw new SettingsException("redis.url names a sentinel, so redis.mode must be sentinel");
        }
        if (info.field("cluster_enabled").equals("1") != clustered) {
            throw new SettingsException("redis.mode must be cluster if redis.url names a Redis Cluster, and only then");
        }
        if (info.field("maxmemory_policy").startsWith("allkeys-")) {
            throw new SettingsException("Redis has an allkeys-* maxmemory-policy, which can evict likes that MySQL"
                    + " does not have yet: set it to volatile-lru");
        }
        if (info.isReplica() && !clustered) {
            // A cluster's replica redirects by itself.
            throw new StoreException(FailureKind.AWAY, "READONLY the server is a replica, not the primary");
        }
    }
}
