package dev.plaudit.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param servers the one server, the sentinels, or some nodes of the cluster
 * @param tlsServerName a name that the servers' certificates may list in place of their addresses
 * @param sentinelLogin if the sentinels' differs from that in the URL
 */
public record RedisSettings(
        List<Server> servers,
        Mode mode,
        String masterName,
        String prefix,
        @Nullable String caFile,
        @Nullable ClientCertificate clientCertificate,
        @Nullable String tlsServerName,
        @Nullable Login sentinelLogin) {

    public enum Mode {
        STANDALONE,
        SENTINEL,
        CLUSTER
    }

    /** @param password empty for a server that wants none */
    public record Login(String user, Secret password) {}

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
        boolean usesTls = servers.stream().allMatch(server -> server.scheme().equals("rediss"));
        for (String name : List.of("redis.caFile", "redis.certFile", "redis.tlsServerName")) {
            if (!usesTls && source.text(name) != null) {
                throw SettingsReader.bad(name, "is set, so redis.url must start with rediss://");
            }
        }
        return new RedisSettings(
                servers,
                mode,
                source.text("redis.masterName", "mymaster"),
                source.matching("redis.prefix", "[\\w.:-]{1,64}", "plaudit"),
                source.file("redis.caFile"),
                ClientCertificate.from(source, "redis"),
                tlsServerName(source),
                sentinelLogin(source, mode));
    }

    private static @Nullable String tlsServerName(SettingsReader source) {
        String name = source.text("redis.tlsServerName");
        if (name != null && !Server.isDnsName(name)) {
            throw SettingsReader.bad("redis.tlsServerName", "must be a DNS name, such as redis.example.com");
        }
        return name;
    }

    private static @Nullable Login sentinelLogin(SettingsReader source, Mode mode) {
        String user = source.text("redis.sentinelUser", "");
        String password = source.text("redis.sentinelPassword", "");
        if (user.isEmpty() && password.isEmpty()) {
            return null;
        }
        if (mode != Mode.SENTINEL) {
            throw SettingsReader.bad("redis.sentinelUser", "and redis.sentinelPassword need redis.mode: sentinel");
        }
        return new Login(user, new Secret(password));
    }
}
