package dev.plaudit.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a program to its end. */
public final class Programs {
    /** @param output both streams */
    public record Ended(int status, String output) {}

    private Programs() {}

    /** It must succeed. Answers with its output. */
    public static String run(Path folder, Object... command) {
        return run(folder, Map.of(), command);
    }

    public static String run(Path folder, Map<String, String> environment, Object... command) {
        Ended ended = attempt(folder, environment, command);
        assertThat(ended.status).as(ended.output).isZero();
        return ended.output;
    }

    public static Ended attempt(Path folder, Map<String, String> environment, Object... command) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(command).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().putAll(environment);
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Ended(process.onExit().join().exitValue(), output);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** One of the running JDK's programs. */
    public static Path ofJdk(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name);
    }
}
