package dev.plaudit.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param servers the one server, the sentinels, or some nodes of the cluster */
public record RedisSettings(
        List<Server> servers,
        Mode mode,
        String masterName,
        String prefix,
        @Nullable String caFile) {

    public enum Mode {
        STANDALONE,
        SENTINEL,
        CLUSTER
    }

    static RedisSettings from(SettingsReader source) {
        List<Server> servers = source.list("redis.url", "redis://127.0.0.1:6379").stream()
                .map(url -> Server.parse("redis.url", url, List.of("redis", "rediss"), 6379))
                .toList();
        Mode mode = source.choice("redis.mode", Mode.STANDALONE);
        if (mode == Mode.STANDALONE && servers.size() > 1) {
            throw SettingsReader.bad("redis.url", "is a list, so redis.mode must be sentinel or cluster");
        }
        if (!servers.stream().allMatch(server -> server.database().matches("\\d{0,4}"))) {
            throw SettingsReader.bad("redis.url", "must end in a database number or in nothing");
        }
        String caFile = source.file("redis.caFile");
        if (caFile != null
                && !servers.stream().allMatch(server -> server.scheme().equals("rediss"))) {
            throw SettingsReader.bad("redis.caFile", "is set, so redis.url must start with rediss://");
        }
        return new RedisSettings(
                servers,
                mode,
                source.text("redis.masterName", "mymaster"),
                source.matching("redis.prefix", "[\\w.:-]{1,64}", "plaudit"),
                caFile);
    }
}
