package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.copy.CopiedSummary;
import dev.plaudit.internal.like.copy.SummaryCopy;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.runtime.Deadline;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.EncodedJson;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The summaries of one request, with the viewer's likes. The node's copy answers for each resource that it holds and that the
 * viewer is certain not to like. Redis answers for the rest, with the count and the like in one reply.
 */
final class FeedPage {
    private static final byte[] START = "{\"items\":[".getBytes(UTF_8);
    private static final byte[] FRESH_END = "],\"fresh\":true}".getBytes(UTF_8);
    private static final byte[] STALE_END = "],\"fresh\":false}".getBytes(UTF_8);
    private static final byte[] NOT_LIKED = ",\"liked\":false}".getBytes(UTF_8);
    private static final byte[] NOTHING = {};

    private final SummaryCopy copy;
    private final EntryReader entries;
    private final TypeCatalog types;
    private final LookupQuery query;
    private final Deadline deadline;
    private final List<String> viewer;
    private final long fingerprint;
    private final List<Future<?>> reads = new ArrayList<>(0);

    /** For each resource, one of the two is set in the end. */
    private final @Nullable CopiedSummary[] copied;

    private final EntryReader.@Nullable EntryState[] fromRedis;

    private int misses;

    FeedPage(SummaryCopy copy, EntryReader entries, TypeCatalog types, LookupQuery query, Deadline deadline) {
        this.copy = copy;
        this.entries = entries;
        this.types = types;
        this.query = query;
        this.deadline = deadline;
        this.viewer = query.viewer() == null ? List.of() : List.of(query.viewer());
        this.fingerprint = query.viewer() == null ? 0 : LikerFilter.fingerprint(query.viewer());
        this.copied = copy.find(query.resources());
        this.fromRedis = new EntryReader.EntryState[copied.length];
    }

    /**
     * Makes the answer in the same turn as the last check of the copy, since a summary that took a later change could hold
     * the viewer's like.
     */
    <T> Future<T> read(Function<FeedPage, T> answer) {
        BitSet partitions = new BitSet();
        for (int i = 0; i < copied.length; i++) {
            CopiedSummary summary = copied[i];
            if (summary != null && canAnswer(summary)) {
                partitions.set(summary.partition());
            } else {
                copied[i] = null;
                readFromRedis(i);
            }
        }
        return copy.catchUp(partitions, query.fresh()).transform(caughtUp -> {
            if (caughtUp.failed() && query.fresh()) {
                return failedFuture(caughtUp.cause());
            }
            return finish(caughtUp.succeeded(), answer);
        });
    }

    Tally tally(int i) {
        CopiedSummary summary = copied[i];
        return summary != null ? summary.tally() : requireNonNull(fromRedis[i]).tally();
    }

    Answers.Item item(int i) {
        Resource resource = query.resources().get(i);
        TypeRules rules = types.of(resource.type());
        EntryReader.EntryState state = fromRedis[i];
        Stance stance = viewer.isEmpty()
                ? null
                : state == null ? Stance.NONE : rules.show(state.stances().get(0));
        return new Answers.Item(rules.summary(resource, tally(i)), stance, null, null);
    }

    List<Answers.Item> items() {
        return IntStream.range(0, copied.length).mapToObj(this::item).toList();
    }

    /** The JSON of an {@link Answers.Feed}, joined from what the copy has ready. */
    EncodedJson toJson() {
        // Sized first, so that the parts are fetched from memory side by side.
        byte[][] parts = new byte[copied.length][];
        byte[] end = query.fresh() ? FRESH_END : STALE_END;
        int size = START.length + end.length;
        for (int i = 0; i < parts.length; i++) {
            CopiedSummary summary = copied[i];
            byte[] part = summary != null ? summary.json() : i == 0 || copied[i - 1] != null ? encodeRun(i) : NOTHING;
            parts[i] = part;
            size += part.length + NOT_LIKED.length;
        }
        Buffer out = Buffer.buffer(size).appendBytes(START);
        for (int i = 0; i < parts.length; i++) {
            byte[] part = parts[i];
            if (i > 0 && part.length > 0) {
                out.appendByte((byte) ',');
            }
            if (copied[i] == null || viewer.isEmpty()) {
                out.appendBytes(part);
            } else {
                out.appendBytes(part, 0, part.length - 1).appendBytes(NOT_LIKED);
            }
        }
        return new EncodedJson(out.appendBytes(end));
    }

    /** The items from here to the next copied one, with commas between. Each call of the encoder has a fixed cost. */
    private byte[] encodeRun(int first) {
        List<Answers.Item> run = new ArrayList<>();
        for (int i = first; i < copied.length && copied[i] == null; i++) {
            run.add(item(i));
        }
        Buffer array = Json.encodeToBuffer(run);
        return array.getBytes(1, array.length() - 1);
    }

    private <T> Future<T> finish(boolean copyIsUsable, Function<FeedPage, T> answer) {
        for (int i = 0; i < copied.length; i++) {
            CopiedSummary summary = copied[i];
            if (summary != null && !(copyIsUsable && canAnswer(summary))) {
                copied[i] = null;
                readFromRedis(i);
            }
        }
        if (reads.isEmpty()) {
            copy.answered(copied.length - misses, misses);
            return succeededFuture(answer.apply(this));
        }
        Future<?> all = Future.all(List.copyOf(reads));
        reads.clear();
        return all.compose(read -> finish(copyIsUsable, answer));
    }

    private boolean canAnswer(CopiedSummary summary) {
        return summary.isCurrent() && (viewer.isEmpty() || summary.rulesOut(fingerprint));
    }

    private void readFromRedis(int i) {
        Resource resource = query.resources().get(i);
        misses++;
        reads.add(entries.read(resource, viewer, query.fresh(), deadline).onSuccess(state -> {
            fromRedis[i] = state;
            copy.missed(resource);
        }));
    }
}
