package dev.plaudit.internal.tools.importer.destination;

import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.ImportOp;
import dev.plaudit.internal.tools.importer.mapping.MappedRow;

/** Where an import's ops go, in the order of their rows. */
public interface ImportTarget extends AutoCloseable {
    void add(String location, ImportOp op);

    /** An op that records what has already happened, so that neither a lock nor the trash may refuse it. */
    default void addReplayed(String location, BatchOp op) {
        add(location, op);
    }

    /** An op that follows all others on its resource. */
    default void addLast(String location, BatchOp op) {
        add(location, op);
    }

    /** A row that is marked as deleted, and whose other values may not have been checked. */
    default void addDeleted(MappedRow row) {}

    /** A row that has been reported as bad. */
    default void addBad(MappedRow row) {}

    /** Is called once the whole source has been read. Nothing is written before it. */
    void finish();

    @Override
    default void close() {}
}
