package dev.plaudit.internal.tools.devserver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;

/**
 * Finds the server that a killed parent left running. A process id alone proves nothing: the system reuses ids, and
 * the folder may be a copy. So each server is also given this file's path as an argument, and is known by that.
 */
record PidFile(Path path) {

    /** The server writes the file too, but too late for a parent that is killed while the server starts. */
    void write(long pid) throws IOException {
        Files.writeString(path, pid + "\n");
    }

    void stopLeftover(Duration timeout) throws IOException {
        Optional<ProcessHandle> leftover = read().filter(this::isOurs);
        if (leftover.isPresent()) {
            ProcessHandle server = leftover.get();
            server.destroy();
            // Not isAlive: in a container with no init, an orphan that has ended stays listed for ever.
            if (!Polling.until(() -> !isOurs(server), timeout)) {
                server.destroyForcibly();
                Polling.until(() -> !isOurs(server), timeout);
            }
        }
    }

    private Optional<ProcessHandle> read() throws IOException {
        String pid = Files.exists(path) ? Files.readString(path).strip() : "";
        return pid.matches("\\d{1,10}") ? ProcessHandle.of(Long.parseLong(pid)) : Optional.empty();
    }

    private boolean isOurs(ProcessHandle process) {
        return process.info().arguments().stream()
                .flatMap(Arrays::stream)
                .anyMatch(word -> word.equals(path.toString()) || word.equals("--pid-file=" + path));
    }
}
