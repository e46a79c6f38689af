package dev.plaudit.chaos;

import dev.plaudit.config.RedisSettings;
import java.util.List;
import java.util.stream.Stream;

/** What can go wrong. {@link Nemesis} does it. */
enum Failure {
    NODE_KILLED,
    NODE_FROZEN,
    NODE_TERMINATED,
    MYSQL_KILLED,
    MYSQL_FROZEN,
    MYSQL_READ_ONLY,
    REDIS_FROZEN,
    REDIS_KILLED,
    REDIS_EMPTIED,
    REDIS_RESTORED,
    REDIS_FAILED_OVER,
    REDIS_FULL,
    REDIS_EVICTING,
    REDIS_SCRIPTS_FLUSHED,
    REDIS_SLOTS_MOVING;

    static List<Failure> ofNodes() {
        return List.of(NODE_KILLED, NODE_FROZEN, NODE_TERMINATED);
    }

    static List<Failure> ofStores(RedisSettings.Mode mode) {
        return Stream.of(values())
                .filter(failure -> switch (failure) {
                    case REDIS_FAILED_OVER -> mode != RedisSettings.Mode.STANDALONE;
                    case REDIS_SLOTS_MOVING -> mode == RedisSettings.Mode.CLUSTER;
                    default -> !ofNodes().contains(failure);
                })
                .toList();
    }
}
