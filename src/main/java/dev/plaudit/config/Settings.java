package dev.plaudit.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Every setting, checked. {@code conf/plaudit.yaml} explains each one. */
public record Settings(
        HttpSettings http,
        RedisSettings redis,
        MySqlSettings mysql,
        int partitions,
        int eventLoops,
        Cache cache,
        Flush flush,
        Duration logRetention,
        AuthSettings auth,
        ClusterSettings cluster,
        Bridges bridges,
        Types types,
        List<WebhookSettings> webhooks,
        Logging logging) {

    /**
     * @param window how many of a resource's newest likers Redis keeps; a resource with more is large
     * @param localMegabytes the size of the node's copy of the summaries that are being read; 0 turns it off
     */
    public record Cache(Duration ttl, int warm, int window, int localMegabytes) {

        private static int defaultLocalMegabytes() {
            return (int) Math.min(128, (Runtime.getRuntime().maxMemory() >> 20) / 4);
        }
    }

    /** @param lanes how many flush transactions one node runs side by side */
    public record Flush(Duration interval, int maxBacklog, int lanes) {}

    /** @param tcpPort 0 when the TCP bridge is off */
    public record Bridges(boolean sockjs, int tcpPort) {}

    /**
     * @param format of {@code serve} and {@code dev}; an application that embeds Plaudit has its own logging
     * @param access whether each HTTP request gets a line
     */
    public record Logging(Format format, boolean access) {
        public enum Format {
            TEXT,
            JSON
        }
    }

    /** Reads a file, if there is one. Each {@code PLAUDIT_*} variable overrides it. */
    public static Settings load(@Nullable Path file, Map<String, String> environment) {
        try {
            return parse(file == null ? "" : Files.readString(file), environment);
        } catch (IOException failure) {
            throw new SettingsException("cannot read the settings file " + file + " as UTF-8 text: " + failure);
        }
    }

    /** Reads YAML or JSON text. Each {@code PLAUDIT_*} variable overrides it. */
    public static Settings parse(String yaml, Map<String, String> environment) {
        SettingsReader source = new SettingsReader(SettingsFile.flatten(yaml), environment);
        int halfTheCores = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        Settings settings = new Settings(
                HttpSettings.from(source),
                RedisSettings.from(source),
                MySqlSettings.from(source),
                source.number("partitions", 16, 1, 256),
                source.number("eventLoops", Math.min(halfTheCores, 8), 1, 64),
                new Cache(
                        source.duration("cache.ttl", "7d"),
                        source.number("cache.warm", 0, 0, 100_000),
                        source.number("cache.window", 500, 1, 3000),
                        source.number("cache.localMegabytes", Cache.defaultLocalMegabytes(), 0, 65_536)),
                new Flush(
                        source.duration("flush.interval", "200ms"),
                        source.number("flush.maxBacklog", 1_000_000, 1, 1_000_000_000),
                        source.number("flush.lanes", Math.min(halfTheCores, 4), 1, 16)),
                source.duration("log.retention", "30d"),
                AuthSettings.from(source),
                ClusterSettings.from(source),
                new Bridges(source.flag("bridges.sockjs"), source.number("bridges.tcpPort", 0, 0, 65_535)),
                Types.from(source),
                WebhookSettings.allFrom(source),
                new Logging(source.choice("logging.format", Logging.Format.TEXT), source.flag("logging.access")));
        source.refuseUnknownNames();
        settings.refuseUnguardedDoors();
        return settings;
    }

    private void refuseUnguardedDoors() {
        if (auth.isOpen() && !http.isLoopback()) {
            throw SettingsReader.bad(
                    "http.host",
                    "reaches beyond this machine, but no credentials are set: set auth.apiKeys"
                            + " (PLAUDIT_AUTH_API_KEYS) or a JWT setting, or bind to 127.0.0.1");
        }
        if ((bridges.sockjs || bridges.tcpPort > 0)
                && auth.apiKeys().isEmpty()
                && auth.keys().isEmpty()) {
            throw SettingsReader.bad("bridges", "need a key in auth.apiKeys or auth.keys");
        }
    }

    /** The partitions' numbers. */
    public List<Integer> allPartitions() {
        return IntStream.range(0, partitions).boxed().toList();
    }
}
