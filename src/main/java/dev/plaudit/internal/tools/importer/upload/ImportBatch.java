package dev.plaudit.internal.tools.importer.upload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Consecutive ops, within the limits of one request. Ops come grouped by resource. */
final class ImportBatch {
    static final int MAX_OPS = 1_000;

    /** One mebibyte, less room for the envelope. */
    private static final int MAX_BYTES = (1 << 20) - 64;

    private final List<EncodedOp> ops = new ArrayList<>();

    /** What the ops on its last resource set. That is the only resource that it can share with a later batch. */
    private final Set<String> lastUsers = new HashSet<>();

    private final Set<String> lastOwners = new HashSet<>();
    private String lastResource = "";
    private boolean setsScope;
    private int bytes;

    /** False if it is full. An empty batch takes any op, since the rules for ids keep each far below the limit. */
    boolean offer(EncodedOp op) {
        int size = op.json().getBytes(UTF_8).length + 1;
        if (ops.size() == MAX_OPS || bytes + size > MAX_BYTES) {
            return false;
        }
        bytes += size;
        ops.add(op);
        if (!op.resource().equals(lastResource)) {
            lastResource = op.resource();
            lastUsers.clear();
            lastOwners.clear();
            setsScope = false;
        }
        setsScope |= op.setsScope();
        lastUsers.add(op.user());
        if (!op.owner().isEmpty()) {
            lastOwners.add(op.owner());
        }
        return true;
    }

    List<EncodedOp> ops() {
        return ops;
    }

    /** Whether the outcome could depend on which of the two reaches the service first. */
    boolean dependsOn(ImportBatch earlier) {
        return ops.stream()
                .takeWhile(op -> op.resource().equals(earlier.lastResource))
                .anyMatch(earlier::mustPrecede);
    }

    private boolean mustPrecede(EncodedOp later) {
        boolean changesTheResource = later.user().isEmpty();
        int otherOwners = lastOwners.size() - (lastOwners.contains(later.owner()) ? 1 : 0);
        boolean racesForOwner = !later.owner().isEmpty() && (lastUsers.contains("") || otherOwners > 0);
        boolean racesWithLock = later.replayed() && lastUsers.contains("");
        return setsScope || changesTheResource || racesWithLock || racesForOwner || lastUsers.contains(later.user());
    }
}
