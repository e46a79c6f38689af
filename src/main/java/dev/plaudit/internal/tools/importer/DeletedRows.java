package dev.plaudit.internal.tools.importer;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.importer.destination.ImportTarget;
import dev.plaudit.internal.tools.importer.sort.ExternalSorter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The unlikes of deleted rows, except where the source also has a standing row for the same like. A table keeps both
 * when a user likes again, and they may come in either order.
 */
final class DeletedRows implements AutoCloseable {
    private final ExternalSorter byLike = new ExternalSorter();

    /** A sorted value is a standing row's reaction, which holds no tab, or a deleted row's unlike, a tab and its location. */
    void addStanding(BatchOp.UserOp like) {
        byLike.add(like.likeKey(), requireNonNullElse(like.reaction(), ""));
    }

    void addDeleted(String location, BatchOp.UserOp unlike) {
        byLike.add(unlike.likeKey(), unlike.toJson() + '\t' + location);
    }

    void unlikeIn(ImportTarget target) {
        byLike.<Set<String>>drainGroups(LinkedHashSet::new, Set::add, (like, rows) -> {
            List<String[]> deleted = rows.stream()
                    .filter(row -> row.contains("\t"))
                    .map(row -> row.split("\t", 2))
                    .toList();
            for (String[] row : deleted) {
                BatchOp.UserOp unlike = BatchOp.UserOp.fromJson(row[0]);
                boolean ofAnotherReaction =
                        unlike.reaction() != null && !rows.contains(unlike.reaction()) && !rows.contains("");
                if (deleted.size() == rows.size() || ofAnotherReaction) {
                    target.add(row[1], unlike);
                }
            }
        });
    }

    @Override
    public void close() {
        byLike.close();
    }
}
