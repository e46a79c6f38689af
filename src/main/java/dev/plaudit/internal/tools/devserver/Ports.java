package dev.plaudit.internal.tools.devserver;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Free loopback ports for servers that bind them later, and again after a restart. They lie below the range from
 * which the system gives ports to outgoing connections, so none is taken by chance meanwhile. So does the port 10,000
 * higher, which a Redis Cluster node also uses.
 *
 * <p>This process holds the UDP port of the same number until it ends. That tells another {@code dev}, or another fork
 * of the tests, that the TCP port is reserved even while nothing listens on it.
 */
public final class Ports {
    private static final int FIRST = 12_000;
    private static final int COUNT = 10_000;

    /** An unreachable socket would be closed. */
    private static final List<DatagramSocket> reservations = new ArrayList<>();

    private Ports() {}

    public static int free() {
        return ThreadLocalRandom.current()
                .ints(COUNT, FIRST, FIRST + COUNT)
                .filter(Ports::reserve)
                .findFirst()
                .orElseThrow(
                        () -> new IllegalStateException("no free port from " + FIRST + " to " + (FIRST + COUNT - 1)));
    }

    /** The reservation comes first, since even a trial of another process's TCP port could fail its server's start. */
    static synchronized boolean reserve(int port) {
        try {
            reservations.add(new DatagramSocket(port, InetAddress.getLoopbackAddress()));
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
