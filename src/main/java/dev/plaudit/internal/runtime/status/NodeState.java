package dev.plaudit.internal.runtime.status;

/** All that the verticles of one node share. Each part is safe to use from any thread. */
public final class NodeState {
    private final Metrics metrics;
    private final FailureLog failures;
    private final StoreStatus stores;
    private final DegradedAnswers degraded;
    private final ShutdownOrder shutdown = new ShutdownOrder();
    private final MissingTypes missingTypes = new MissingTypes();

    public NodeState() {
        metrics = new Metrics();
        failures = new FailureLog(metrics);
        stores = new StoreStatus(failures, metrics);
        degraded = new DegradedAnswers(metrics);
    }

    private NodeState(NodeState shared) {
        metrics = shared.metrics;
        failures = shared.failures;
        stores = shared.stores;
        degraded = shared.degraded;
    }

    /** For verticles that may stop while the node goes on, and that wait for no others. */
    public NodeState stoppingApart() {
        return new NodeState(this);
    }

    public Metrics metrics() {
        return metrics;
    }

    public FailureLog failures() {
        return failures;
    }

    public StoreStatus stores() {
        return stores;
    }

    public DegradedAnswers degraded() {
        return degraded;
    }

    public ShutdownOrder shutdown() {
        return shutdown;
    }

    public MissingTypes missingTypes() {
        return missingTypes;
    }
}
