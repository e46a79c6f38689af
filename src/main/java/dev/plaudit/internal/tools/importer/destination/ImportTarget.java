package dev.plaudit.internal.tools.importer.destination;

import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.importer.mapping.MappedRow;
import dev.plaudit.internal.tools.importer.upload.ModerationItem;
import java.util.function.Supplier;

/** Where an import's ops go, in the order of their rows. */
public interface ImportTarget extends AutoCloseable {
    void add(String location, BatchOp op);

    void add(String location, ErasedUnlike unlike);

    void add(String location, ModerationItem item);

    /** An op that records what has already happened, so that a lock must not refuse it. */
    default void addReplayed(String location, BatchOp op) {
        add(location, op);
    }

    /** A row that is marked as deleted. Its other values are checked only if its unlike is asked for. */
    default void addDeleted(String location, MappedRow row, Supplier<BatchOp.UserOp> unlike) {}

    /** A row that has been reported as bad. */
    default void addBad(MappedRow row) {}

    /** Is called once the whole source has been read. Nothing is written before it. */
    void finish();

    @Override
    default void close() {}
}
