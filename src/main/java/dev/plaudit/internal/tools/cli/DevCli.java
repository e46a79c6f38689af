package dev.plaudit.internal.tools.cli;

import dev.plaudit.Node;
import dev.plaudit.config.HttpSettings;
import dev.plaudit.config.Settings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.client.ShellQuoting;
import dev.plaudit.internal.tools.devserver.DevServers;
import dev.plaudit.internal.tools.devserver.install.SearchPath;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "dev", description = "Starts a private Redis and MySQL, then the service. Ctrl-C stops all three.")
final class DevCli implements Callable<Integer> {
    private static final Map<String, String> SAMPLE_TYPES = Map.of(
            "PLAUDIT_TYPES_PLAUDIT_SAMPLE_REACTIONS", "like,love,laugh,wow,clap",
            "PLAUDIT_TYPES_PLAUDIT_SAMPLE_VOTES_REACTIONS", "up,down",
            "PLAUDIT_TYPES_PLAUDIT_SAMPLE_VOTES_WEIGHTS", "down=-1",
            "PLAUDIT_TYPES_PLAUDIT_SAMPLE_EMOJI_REACTIONS", "tada,eyes,love,laugh,fire",
            "PLAUDIT_TYPES_PLAUDIT_SAMPLE_EMOJI_PER_USER", "5",
            "PLAUDIT_TYPES_PLAUDIT_SAMPLE_CLAPS_REACTIONS", "clap",
            "PLAUDIT_TYPES_PLAUDIT_SAMPLE_CLAPS_MAX_AMOUNT", "50",
            "PLAUDIT_TYPES_PLAUDIT_SAMPLE_STARS_RATING", "true",
            "PLAUDIT_TYPES_PLAUDIT_SAMPLE_STARS_MAX_AMOUNT", "5");

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where the data stays between runs (default: .plaudit).")
    private @Nullable Path data;

    @Option(
            names = "--ephemeral",
            description =
                    "For tests: keeps the data in a temporary folder, which goes at the end. POST /v1/admin/reset empties the service.")
    private boolean ephemeral;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A settings file. Its redis.url, redis.mode and mysql.url are not used.")
    private @Nullable Path config;

    private @Nullable ServingNode node;
    private boolean stopped;

    @Override
    public Integer call() throws InterruptedException {

        if (ephemeral && data != null) {
            throw new SettingsException("--ephemeral keeps no data, so it takes no --data");
        }
        DevServers servers = ephemeral
                ? DevServers.temporary()
                : DevServers.in(Objects.requireNonNullElse(data, Path.of(".plaudit")));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(servers), "plaudit-stop"));
        Settings settings = withSampleTypes(servers.overriding(System.getenv()));
        requireFreePort(settings.http());
        servers.installWhatIsMissing();
        start(servers, settings);
        Thread.currentThread().join();
        return 0;
    }

    /**
     * Declaring these types is what makes the page at / open on its sample feed. The feed likes as several users, which
     * only a service with no credentials allows.
     */
    private Settings withSampleTypes(Map<String, String> environment) {
        Settings settings = Settings.load(config, environment);
        if (!settings.auth().isOpen()) {
            return settings;
        }
        Map<String, String> withSample = new HashMap<>(environment);
        withSample.putAll(SAMPLE_TYPES);
        return Settings.load(config, withSample);
    }

    /** The shutdown hook also cleans up after a failed start. It waits for this method, so nothing can start after it has run. */
    private synchronized void start(DevServers servers, Settings settings) {
        if (stopped) {
            return;
        }
        System.err.println("Starting Redis and MySQL in " + servers.folder());
        servers.start();
        node = ServingNode.start(settings, ephemeral ? Node::startResettable : Node::start);
        System.out.print(startupMessage(servers, settings, node.port()));
    }

    private synchronized void stop(DevServers servers) {
        stopped = true;
        try (servers) {
            if (node != null) {
                System.err.println(ephemeral ? "Stopping." : "Flushing to MySQL, then stopping.");
                node.close();
            }
        }
    }

    /** Checked first, so that the error comes before a slow install or database initialisation. */
    private static void requireFreePort(HttpSettings http) {
        try {
            new ServerSocket(http.port(), 1, InetAddress.getAllByName(http.host())[0]).close();
        } catch (IOException failure) {
            throw new SettingsException("cannot listen on " + http.host() + " port " + http.port() + ": "
                    + failure.getMessage() + ". Set another port with PLAUDIT_HTTP_PORT or http.port.");
        }
    }

    private String startupMessage(DevServers servers, Settings settings, int port) {
        String host = settings.http().host().replaceFirst("^(0\\.0\\.0\\.0|::)$", "127.0.0.1");
        String url = "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        String like =
                ShellQuoting.line(List.of("curl", "-X", "PUT", url + "/v1/resources/article/42/likes/sample-user"));
        String key = settings.auth().isOpen() ? "" : " -H \"Authorization: Bearer $API_KEY\"";
        SearchPath path = new SearchPath(System.getenv());
        String redis = ShellQuoting.line(List.of(
                path.shellWord("redis-cli", "valkey-cli"),
                "-p",
                Integer.toString(servers.redis().port())));
        String sql = ShellQuoting.line(List.of(
                path.shellWord("mysql", "mariadb"),
                "--defaults-file=" + servers.mysql().clientFile()));
        return """

                Plaudit is running at %s

                  Like something:  %s
                  Look in Redis:   %s
                  Look in MySQL:   %s

                Ctrl-C stops it. The data %s.
                """.formatted(url, like + key, redis, sql, ephemeral ? "goes with it" : "stays");
    }
}
