package dev.plaudit.internal.redis.connection;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.runtime.FailureKind;
import dev.plaudit.internal.runtime.StoreException;
import java.util.regex.Pattern;

/** Refuses a Redis that Plaudit could not keep its promises on. It uses INFO, since managed services disable CONFIG. */
final class ServerRequirements {
    private ServerRequirements() {}

    static void check(String info, boolean clustered) {
        if (Pattern.compile("redis_version:[1-6]\\.").matcher(info).find()) {
            throw new SettingsException("redis.url must name Redis 7 or newer, or Valkey");
        }
        if (info.contains("_mode:sentinel")) {
            throw new SettingsException("redis.url names a sentinel, so redis.mode must be sentinel");
        }
        if (info.contains("cluster_enabled:1") != clustered) {
            throw new SettingsException("redis.mode must be cluster if redis.url names a Redis Cluster, and only then");
        }
        if (info.contains("maxmemory_policy:allkeys-")) {
            throw new SettingsException("Redis has an allkeys-* maxmemory-policy, which can evict likes that MySQL"
                    + " does not have yet: set it to volatile-lru");
        }
        if (ServerIdentity.isReplica(info) && !clustered) {
            // A cluster's replica redirects by itself.
            throw new StoreException(FailureKind.AWAY, "READONLY the server is a replica, not the primary");
        }
    }
}
