package dev.plaudit.support;

/** What one node knows of itself and its stores. Its verticles share it; nothing else of theirs is shared. */
public final class Health {
    private final Outage redis = new Outage("Redis");
    private final Outage redisMemory = new Outage("Free memory in Redis");
    private final Outage mysql = new Outage("MySQL");
    private final Metrics metrics = new Metrics(this);
    private volatile boolean stopping;

    public Outage redis() {
        return redis;
    }

    public Outage redisMemory() {
        return redisMemory;
    }

    public Outage mysql() {
        return mysql;
    }

    public Metrics metrics() {
        return metrics;
    }

    public boolean isStopping() {
        return stopping;
    }

    public void beginStopping() {
        stopping = true;
    }
}
