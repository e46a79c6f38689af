package dev.plaudit.internal.runtime.status;

/** All that the verticles of one node share. Each part is safe to use from any thread. */
public final class NodeState {
    private final Metrics metrics = new Metrics();
    private final FailureLog failures = new FailureLog(metrics);
    private final StoreStatus stores = new StoreStatus(failures, metrics);
    private final DegradedAnswers degraded = new DegradedAnswers(metrics);
    private final ShutdownOrder shutdown = new ShutdownOrder();
    private final MissingTypes missingTypes = new MissingTypes();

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
