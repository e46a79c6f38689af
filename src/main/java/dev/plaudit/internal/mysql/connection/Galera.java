package dev.plaudit.internal.mysql.connection;

/**
 * What sets MariaDB Galera Cluster and Percona XtraDB Cluster apart. A node applies the others' commits a little later.
 * Its locks hold on that node alone: of two transactions on different nodes that write the same row, one fails as a
 * deadlock would, and a row that is only locked conflicts with nothing.
 */
public final class Galera {
    /** Other servers answer with no row. */
    static final String DETECT = "SHOW VARIABLES LIKE 'wsrep_on'";

    public static final String CAUSAL_READS = "wsrep_sync_wait = 15";

    private Galera() {}

    static boolean isOn(String value) {
        return value.equals("ON");
    }
}
