package dev.plaudit.internal.tools.cli;

import dev.plaudit.config.Secret;
import dev.plaudit.internal.tools.client.ServiceClient;
import java.time.Duration;
import picocli.CommandLine.Option;

/** How a command finds the running service. */
final class ServiceOptions {
    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The service. Default: PLAUDIT_URL, or else http://127.0.0.1:8080.")
    private String url = System.getenv().getOrDefault("PLAUDIT_URL", "http://127.0.0.1:8080");

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "An API key. Default: PLAUDIT_KEY, which keeps it out of the process list.")
    private String key = System.getenv().getOrDefault("PLAUDIT_KEY", "");

    @Option(
            names = "--retry-for",
            paramLabel = "SECONDS",
            description = "How long to wait out an outage. Default: ${DEFAULT-VALUE}.")
    private int retryFor = 120;

    ServiceClient connect() {
        return new ServiceClient(url, new Secret(key), Duration.ofSeconds(retryFor));
    }
}
