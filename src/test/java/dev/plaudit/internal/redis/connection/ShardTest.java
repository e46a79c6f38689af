package dev.plaudit.internal.redis.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.testing.RedisAdmin;
import dev.plaudit.testing.TestServers;
import org.junit.jupiter.api.Test;

class ShardTest {
    @Test
    void everyPartitionHasTheSlotThatRedisGivesItsKeys() {
        Keys keys = new Keys("plaudit", 256);
        try (RedisServer node = TestServers.redis("--cluster-enabled", "yes")) {
            for (int partition = 0; partition < keys.partitions(); partition++) {
                assertThat(Shard.slotOf(partition))
                        .isEqualTo(RedisAdmin.send(node, "CLUSTER", "KEYSLOT", keys.marker(partition))
                                .toInteger());
            }
        }
    }
}
