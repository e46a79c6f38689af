package dev.plaudit.internal.runtime.status;

/** Vert.x stops verticles all at once. This lets the like verticles wait for HTTP's, and the flush wait for both. */
public final class ShutdownOrder {
    private final VerticleCounter httpVerticles = new VerticleCounter();
    private final VerticleCounter likeVerticles = new VerticleCounter();
    private volatile boolean stopping;

    public VerticleCounter httpVerticles() {
        return httpVerticles;
    }

    public VerticleCounter likeVerticles() {
        return likeVerticles;
    }

    public boolean isStopping() {
        return stopping;
    }

    public void beginStopping() {
        stopping = true;
    }
}
