package dev.plaudit.internal.redis.connection;

import dev.plaudit.config.Server;
import java.util.List;

/** The servers that hold a range of cluster slots. Outside a cluster, one shard has them all. */
record Shard(int firstSlot, int lastSlot, Server primary, List<Server> replicas) {
    static final int SLOTS = 16_384;

    static Shard whole(Server primary, List<Server> replicas) {
        return new Shard(0, SLOTS - 1, primary, replicas);
    }

    boolean holds(int slot) {
        return firstSlot <= slot && slot <= lastSlot;
    }
}
