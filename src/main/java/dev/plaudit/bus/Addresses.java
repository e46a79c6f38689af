package dev.plaudit.bus;

import java.util.UUID;

/**
 * The public addresses, and those of one node's own verticles, which never leave its process.
 *
 * @param node tells apart services that share a Vert.x instance
 */
public record Addresses(String node) {
    /** Takes JSON requests: see docs/bus.md. */
    public static final String LIKES = "plaudit.likes";

    /** Carries every change as JSON, best effort. */
    public static final String CHANGES = "plaudit.changes";

    public static Addresses unique() {
        return new Addresses("plaudit.internal." + UUID.randomUUID());
    }

    public String likeVerticle(int number) {
        return node + ".like." + number;
    }

    public String persistenceVerticle() {
        return node + ".persistence";
    }
}
