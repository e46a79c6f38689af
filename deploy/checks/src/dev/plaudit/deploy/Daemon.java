package dev.plaudit.deploy;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A program that runs until it is closed, with its output in a file. */
final class Daemon implements AutoCloseable {
    private final Path log;
    private final Process process;

    Daemon(Path log, Map<String, String> environment, List<String> command) throws IOException {
        this.log = log;
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Fails at once, with the output, if the program ends first. */
    void awaitThat(String what, Callable<Boolean> condition) throws IOException {
        awaiting(what).ignoreExceptions().until(() -> !process.isAlive() || condition.call());
        assertThat(process.isAlive()).as(output()).isTrue();
    }

    String output() throws IOException {
        return Files.readString(log);
    }

    /** Sends SIGTERM to its JVM, which may run under a wrapper, and waits for the end. */
    void stopJava() {
        process.descendants()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .findFirst()
                .orElse(process.toHandle())
                .destroy();
        awaiting("it stops").until(() -> !process.isAlive());
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
