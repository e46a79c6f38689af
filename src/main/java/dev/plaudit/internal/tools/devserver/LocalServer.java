package dev.plaudit.internal.tools.devserver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.devserver.install.SearchPath;
import dev.plaudit.internal.tools.devserver.install.ServerProgram;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server as a child process. It keeps its port and the data in its folder across any number of starts. */
public abstract sealed class LocalServer implements AutoCloseable permits RedisServer, MySqlServer {
    static final String HOST = "127.0.0.1";

    private static final Duration START_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(30);
    private static final int PROBE_MILLIS = 1000;
    private static final int LOG_LINES_SHOWN = 12;

    private final String name;
    private final Path folder;
    private final int port = Ports.free();
    private List<String> wrapper = List.of();
    private volatile @Nullable Process process;

    LocalServer(String name, Path folder) {
        this.name = name;
        try {
            this.folder = Folders.createPrivate(folder);
        } catch (IOException failure) {
            throw new SettingsException("cannot keep " + name + "'s data in " + folder + ": " + failure);
        }
    }

    public abstract String url();

    /** The executable, which is installed now if it is missing. */
    abstract ServerProgram program();

    /** Makes the folder ready and gives the command, which must name the pid file. */
    abstract List<String> prepare(PidFile pidFile) throws IOException;

    /** Whether the server at the other end takes commands yet. */
    abstract boolean isReady(Socket connection) throws IOException;

    public final int port() {
        return port;
    }

    public final Path folder() {
        return folder;
    }

    /** What the server has printed since it was last started. */
    public final Path log() {
        return folder.resolve("server.log");
    }

    public final long pid() {
        Process started = process;
        if (started == null) {
            throw new IllegalStateException(name + " was never started");
        }
        return started.pid();
    }

    public final boolean isRunning() {
        Process started = process;
        return started != null && started.isAlive();
    }

    /** Returns once the server answers. Does nothing if it is running. */
    public final void start() {
        if (isRunning()) {
            return;
        }
        try {
            PidFile pidFile = new PidFile(folder.resolve("server.pid"));
            pidFile.stopLeftover(STOP_TIMEOUT);
            process = spawn(prepare(pidFile));
            pidFile.write(pid());
            if (!Polling.until(() -> !isRunning() || answers(), START_TIMEOUT) || !isRunning()) {
                kill();
                throw failure("did not start");
            }
        } catch (IOException failure) {
            kill();
            throw new SettingsException("cannot start " + name + " in " + folder + ": " + failure);
        }
    }

    /** Starts it in a process group of its own, out of reach of the terminal's Ctrl-C. */
    final void startDetached() {
        // Java cannot do this itself, and macOS has Perl but no setsid. Both keep the process id.
        wrapper = new SearchPath(System.getenv())
                .first("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .orElse(List.of("perl", "-e", "setpgrp; exec @ARGV"));
        start();
    }

    /** Lets the server save its data and end. One that takes too long is killed. */
    public final void stop() {
        Process started = process;
        if (started != null) {
            started.destroy();
            Polling.until(() -> !started.isAlive(), STOP_TIMEOUT);
            kill();
        }
    }

    /** Ends it as a crash would. */
    public final void kill() {
        Process started = process;
        if (started != null) {
            started.destroyForcibly().onExit().join();
        }
    }

    /** The same as {@link #kill}: quick, and it works on a frozen server. */
    @Override
    public final void close() {
        kill();
    }

    /** Runs a command in the folder, with its output in the log. */
    final Process spawn(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(wrapper.stream(), command.stream()).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.to(log().toFile()));
        // A starting MySQL deletes the temporary tables that it finds, also those of another server.
        // Relative, because it would split a path at a colon.
        builder.environment().put("TMPDIR", ".");
        return builder.start();
    }

    /** Quotes the log from its first error on, or else its end. */
    final SettingsException failure(String what) throws IOException {
        List<String> lines =
                new String(Files.readAllBytes(log()), UTF_8).lines().toList();
        int first = IntStream.range(0, lines.size())
                .filter(line -> lines.get(line).contains("ERROR"))
                .findFirst()
                .orElse(Math.max(0, lines.size() - LOG_LINES_SHOWN));
        String quote = lines.stream().skip(first).limit(LOG_LINES_SHOWN).collect(joining("\n"));
        return new SettingsException(name + " " + what + ". From " + log() + ":\n" + quote);
    }

    private boolean answers() {
        try (Socket connection = new Socket()) {
            connection.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), PROBE_MILLIS);
            connection.setSoTimeout(PROBE_MILLIS);
            return isReady(connection);
        } catch (IOException notYet) {
            return false;
        }
    }
}
