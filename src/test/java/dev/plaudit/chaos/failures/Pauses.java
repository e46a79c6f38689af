package dev.plaudit.chaos.failures;

import dev.plaudit.internal.tools.devserver.LocalServer;
import dev.plaudit.testing.Signals;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** How long failures last. */
public final class Pauses {
    private Pauses() {}

    public static void millis(long millis) {
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (end - System.nanoTime() > 0) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
    }

    /** One in six is longer than the service waits for a silent store. */
    static void outage(Random random) {
        millis(random.nextInt(6) == 0 ? random.nextInt(3500, 5500) : random.nextInt(200, 900));
    }

    static void whileFrozen(long pid, Runnable pause) {
        Signals.freeze(pid);
        pause.run();
        Signals.thaw(pid);
    }

    static void whileKilled(LocalServer server, Random random) {
        server.kill();
        millis(random.nextInt(500));
        server.start();
    }
}
