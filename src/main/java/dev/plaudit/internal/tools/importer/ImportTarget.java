package dev.plaudit.internal.tools.importer;

import dev.plaudit.internal.tools.client.BatchOp;

/** Where an import's ops go, in the order of their rows. */
interface ImportTarget extends AutoCloseable {
    void add(String location, BatchOp op);

    void add(String location, ErasedUnlike unlike);

    /** Is called once the whole source has been read. Nothing is written before it. */
    void finish();

    @Override
    default void close() {}
}
