package dev.plaudit.internal.like.copy;

import dev.plaudit.model.Resource;
import io.netty.util.collection.LongObjectHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The copy's summaries by resource. A feed page's time goes into cache misses, and this takes fewer than a HashMap. Of two
 * resources with the same hash it holds one.
 */
final class SummaryTable {
    private final LongObjectHashMap<CopiedSummary> byHash = new LongObjectHashMap<>();
    private final ToLongFunction<Resource> hash;

    SummaryTable() {
        this(SummaryTable::fnv1a);
    }

    SummaryTable(ToLongFunction<Resource> hash) {
        this.hash = hash;
    }

    @Nullable
    CopiedSummary get(Resource resource) {
        CopiedSummary found = byHash.get(hash.applyAsLong(resource));
        return found != null && found.isOf(resource) ? found : null;
    }

    /** Each step is a short loop of its own, in which the processor waits for many cache misses at once. */
    @Nullable
    CopiedSummary[] getAll(List<Resource> resources) {
        long[] hashes = new long[resources.size()];
        @Nullable CopiedSummary[] found = new CopiedSummary[hashes.length];
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] = hash.applyAsLong(resources.get(i));
        }
        for (int i = 0; i < hashes.length; i++) {
            found[i] = byHash.get(hashes[i]);
        }
        for (int i = 0; i < hashes.length; i++) {
            CopiedSummary summary = found[i];
            if (summary != null && !summary.isOf(resources.get(i))) {
                found[i] = null;
            }
        }
        return found;
    }

    /** Answers with the one that it replaced, which may be another resource's. */
    @Nullable
    CopiedSummary put(CopiedSummary summary) {
        return byHash.put(hash.applyAsLong(summary.resource()), summary);
    }

    void remove(CopiedSummary held) {
        byHash.remove(hash.applyAsLong(held.resource()));
    }

    List<CopiedSummary> matching(Predicate<CopiedSummary> test) {
        return byHash.values().stream().filter(test).toList();
    }

    int size() {
        return byHash.size();
    }

    private static long fnv1a(Resource resource) {
        String id = resource.id();
        long hash = 0xCBF29CE484222325L ^ resource.type().hashCode();
        for (int i = 0; i < id.length(); i++) {
            hash = (hash ^ id.charAt(i)) * 0x100000001B3L;
        }
        return hash * 0x9E3779B97F4A7C15L;
    }
}
