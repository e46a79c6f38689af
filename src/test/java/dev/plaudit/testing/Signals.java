package dev.plaudit.testing;

import dev.plaudit.internal.tools.devserver.LocalServer;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The signals that Java cannot send. */
public final class Signals {
    private Signals() {}

    /** The server keeps its connections open and answers nothing, like one behind a broken network. */
    public static void freeze(LocalServer server) {
        freeze(server.pid());
    }

    public static void freeze(long pid) {
        send("STOP", pid);
    }

    public static void thaw(LocalServer server) {
        thaw(server.pid());
    }

    public static void thaw(long pid) {
        send("CONT", pid);
    }

    /** What Ctrl-C does: SIGINT to every process in the group. */
    public static void interruptGroup(long leader) {
        send("INT", -leader);
    }

    private static void send(String signal, long target) {
        String command = "kill -s " + signal + " -- " + target;
        try {
            if (new ProcessBuilder("sh", "-c", command).start().onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + " failed");
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
