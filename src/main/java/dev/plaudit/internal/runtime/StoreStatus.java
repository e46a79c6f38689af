package dev.plaudit.internal.runtime;

/** What one node last saw of Redis and MySQL. */
public final class StoreStatus {
    private final Outage redis = new Outage("Redis");
    private final Outage redisMemory = new Outage("Free memory in Redis");
    private final Outage mysql = new Outage("MySQL");
    private final Outage flush = new Outage("Writing to MySQL");
    private final Outage agreement = new Outage("Agreement between Redis and MySQL");

    public Outage redis() {
        return redis;
    }

    public Outage redisMemory() {
        return redisMemory;
    }

    public Outage mysql() {
        return mysql;
    }

    /** MySQL may answer and still take no writes. */
    public Outage flush() {
        return flush;
    }

    /** Out while MySQL is behind what Redis has already written to it. */
    public Outage agreement() {
        return agreement;
    }

    public String redisState() {
        return redis.isOngoing() ? "down" : redisMemory.isOngoing() ? "full" : "up";
    }

    public String mysqlState() {
        if (mysql.isOngoing()) {
            return "down";
        }
        return agreement.isOngoing() ? "behind" : flush.isOngoing() ? "unwritable" : "up";
    }
}
