package dev.plaudit.internal.runtime;

/** All that the verticles of one node share. Each part is safe to use from any thread. */
public final class NodeState {
    private final StoreStatus stores = new StoreStatus();
    private final Metrics metrics = new Metrics(stores);
    private final ShutdownOrder shutdown = new ShutdownOrder();

    public StoreStatus stores() {
        return stores;
    }

    public Metrics metrics() {
        return metrics;
    }

    public ShutdownOrder shutdown() {
        return shutdown;
    }
}
