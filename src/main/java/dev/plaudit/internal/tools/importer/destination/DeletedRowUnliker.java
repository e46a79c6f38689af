package dev.plaudit.internal.tools.importer.destination;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.importer.mapping.MappedRow;
import dev.plaudit.internal.tools.importer.sort.ExternalSorter;
import dev.plaudit.internal.tools.importer.upload.ModerationItem;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Turns deleted rows into unlikes, except where the source also has a standing row for the same like. A table keeps
 * both when a user likes again, and they may come in either order.
 */
public final class DeletedRowUnliker implements ImportTarget {
    // The first character of a sorted value says which kind of row it comes from.
    private static final char STANDING = 'S';
    private static final char DELETED = 'D';

    private final ExternalSorter byLike = new ExternalSorter();
    private final ImportTarget target;

    public DeletedRowUnliker(ImportTarget target) {
        this.target = target;
    }

    @Override
    public void add(String location, BatchOp op) {
        if (op instanceof BatchOp.AddingOp like) {
            byLike.add(like.likeKey(), STANDING + requireNonNullElse(like.reaction(), ""));
        }
        target.add(location, op);
    }

    @Override
    public void add(String location, ErasedUnlike unlike) {
        target.add(location, unlike);
    }

    @Override
    public void add(String location, ModerationItem item) {
        target.add(location, item);
    }

    @Override
    public void addReplayed(String location, BatchOp op) {
        target.addReplayed(location, op);
    }

    @Override
    public void addDeleted(String location, MappedRow row, Supplier<BatchOp.UserOp> unlike) {
        BatchOp.UserOp op = unlike.get();
        byLike.add(op.likeKey(), DELETED + op.toJson() + '\t' + location);
    }

    @Override
    public void finish() {
        byLike.<Set<String>>drainGroups(LinkedHashSet::new, Set::add, (like, rows) -> unlikeUnlessStanding(rows));
        target.finish();
    }

    private void unlikeUnlessStanding(Set<String> rows) {
        Set<String> standing = rows.stream()
                .filter(row -> row.charAt(0) == STANDING)
                .map(row -> row.substring(1))
                .collect(Collectors.toSet());
        rows.stream()
                .filter(row -> row.charAt(0) == DELETED)
                .map(row -> row.substring(1).split("\t", 2))
                .forEach(row -> {
                    BatchOp.UserOp unlike = BatchOp.UserOp.fromJson(row[0]);
                    boolean ofAnotherReaction = unlike.reaction() != null
                            && !standing.contains(unlike.reaction())
                            && !standing.contains("");
                    if (standing.isEmpty() || ofAnotherReaction) {
                        target.add(row[1], unlike);
                    }
                });
    }

    @Override
    public void close() {
        try (target) {
            byLike.close();
        }
    }
}
