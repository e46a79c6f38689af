package dev.plaudit.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** An example program, running as its own process. */
final class Example implements AutoCloseable {
    private final Path output;
    private final Process process;

    Example(Path folder, Map<String, String> environment, String... command) throws IOException {
        output = Files.createTempFile(folder, "output", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().putAll(environment);
        process = builder.start();
    }

    void awaitOutput(String... texts) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(output).content().contains(texts));
    }

    List<String> lines(String prefix) throws IOException {
        return Files.readAllLines(output).stream()
                .filter(line -> line.startsWith(prefix))
                .toList();
    }

    /** With SIGTERM, and then for good. */
    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join().destroyForcibly();
    }
}
