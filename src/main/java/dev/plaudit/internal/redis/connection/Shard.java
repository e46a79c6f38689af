package dev.plaudit.internal.redis.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    /** The slot of a partition's keys: the CRC-16 (XMODEM) of their hash tag, which is the partition's number. */
    static int slotOf(int partition) {
        int crc = 0;
        for (byte digit : Integer.toString(partition).getBytes(UTF_8)) {
            crc ^= digit << 8;
            for (int bit = 0; bit < 8; bit++) {
                crc = (crc << 1) ^ ((crc & 0x8000) == 0 ? 0 : 0x1021);
            }
        }
        return crc & (SLOTS - 1);
    }
}
