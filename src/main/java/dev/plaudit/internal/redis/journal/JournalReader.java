package dev.plaudit.internal.redis.journal;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.codec.JournalEntry;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.Edits;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Reads a journal for the flush, with plain commands. Nothing is ever skipped. */
public final class JournalReader {
    /** Entries hold one change or a thousand, so the first page is small, and the next go by what it held. */
    private static final int FIRST_PAGE = 32;

    private static final int MAX_PAGE = 4096;

    private final RedisStore redis;
    private final IntFunction<String> keys;
    private final JournalEntry.RecordReader records;

    public JournalReader(RedisStore redis, TypeCatalog types) {
        this(redis, redis.keys()::journal, JournalEntry.reader(types));
    }

    /** @param keys gives a partition's journal */
    public JournalReader(RedisStore redis, IntFunction<String> keys, JournalEntry.RecordReader records) {
        this.redis = redis;
        this.keys = keys;
        this.records = records;
    }

    /**
     * About so many changes past the checkpoint. It ends before a gap, and before an entry that cannot be decoded, so the
     * next read starts there and finds it.
     *
     * @param tail where the journal's marker said that it ends, before this call
     */
    public Future<JournalSlice> read(Checkpoint after, long tail, long changes) {
        return new SliceRead(after, tail, changes).readPage(FIRST_PAGE);
    }

    private final class SliceRead {
        private final int partition;
        private final long tail;
        private final long wanted;
        private final List<Edits> edits = new ArrayList<>();
        private long follows;
        private long ends;
        private long firstWritten;
        private long changes;

        SliceRead(Checkpoint after, long tail, long wanted) {
            this.partition = after.partition();
            this.tail = tail;
            this.wanted = wanted;
            this.ends = after.version();
        }

        Future<JournalSlice> readPage(long size) {
            return redis.send(partition, Command.XRANGE, keys.apply(partition), "(" + ends + "-0", "+", "COUNT", size)
                    .compose(reply -> {
                        int taken = 0;
                        while (reply.isPresent()
                                && taken < reply.get().size()
                                && changes < wanted
                                && take(reply.get().get(taken))) {
                            taken++;
                        }
                        if (taken == size && changes < wanted) {
                            return readPage(
                                    Math.min(MAX_PAGE, 1 + (wanted - changes) * edits.size() / Math.max(1, changes)));
                        }
                        return succeededFuture(
                                edits.isEmpty()
                                        ? new JournalSlice(tail, tail, Edits.NONE)
                                        : new JournalSlice(follows, ends, Edits.concat(edits)));
                    });
        }

        /** Answers whether the entry continues the slice. */
        private boolean take(Response idAndFields) {
            try {
                JournalEntry entry = JournalEntry.of(idAndFields.get(1).get(1).toBytes());
                if (edits.isEmpty()) {
                    follows = entry.follows();
                    firstWritten = entry.written();
                } else if (entry.follows() != ends) {
                    return false;
                }
                edits.add(entry.decode(partition, records));
                ends = entry.ends();
                changes = entry.written() - firstWritten;
                return true;
            } catch (RuntimeException damaged) {
                if (edits.isEmpty()) {
                    throw new StoreException(
                            FailureKind.BUG,
                            "the journal entry " + idAndFields.get(0) + " in " + keys.apply(partition)
                                    + " cannot be decoded, so that partition's changes wait. See \"A damaged journal\" in docs/operations.md",
                            damaged);
                }
                return false;
            }
        }
    }
}
