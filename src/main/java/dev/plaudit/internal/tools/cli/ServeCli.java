package dev.plaudit.internal.tools.cli;

import dev.plaudit.Node;
import dev.plaudit.config.Settings;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs the service against your Redis and MySQL.")
final class ServeCli implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(ServeCli.class);

    @Option(names = "--config", paramLabel = "FILE", description = "A settings file. PLAUDIT_* variables override it.")
    private @Nullable Path config;

    @Override
    public Integer call() throws InterruptedException {

        Settings settings = Settings.load(config, System.getenv());
        ServingNode node = ServingNode.start(settings, Node::start);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(node), "plaudit-stop"));
        LOG.info("Plaudit is listening on {} port {}", settings.http().host(), node.port());
        Thread.currentThread().join();
        return 0;
    }

    private static void stop(ServingNode node) {
        LOG.info("Finishing requests and flushing to MySQL");
        node.close();
        LOG.info("Stopped");
    }
}
