package dev.plaudit.internal.like.read;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plaudit.internal.like.cache.EntryReader;
import dev.plaudit.internal.like.copy.CopiedSummary;
import dev.plaudit.internal.like.copy.CopiedSummary.CopiedState;
import dev.plaudit.internal.like.copy.SummaryCopy;
import dev.plaudit.internal.like.copy.Viewer;
import dev.plaudit.internal.request.CallContext;
import dev.plaudit.internal.request.Query.LookupQuery;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.EncodedJson;
import dev.plaudit.internal.value.RefusedItem;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The summaries of one request, with the viewer's likes. The node's copy answers for each resource if it can. Redis answers
 * for the rest, with the count and the like in one reply.
 */
final class FeedPage {
    private static final byte[] START = "{\"items\":[".getBytes(UTF_8);
    private static final byte[] FRESH_END = "],\"fresh\":true}".getBytes(UTF_8);
    private static final byte[] STALE_END = "],\"fresh\":false}".getBytes(UTF_8);
    private static final byte[] NOT_LIKED = ",\"liked\":false}".getBytes(UTF_8);

    private static final byte[] ITEM_END = {'}'};
    private static final int BYTES_PER_ITEM = 140;

    private final SummaryCopy copy;
    private final EntryReader entries;
    private final TypeCatalog types;
    private final LookupQuery query;
    private final CallContext context;
    private final @Nullable Viewer viewer;

    /** An older answer could show a resource that has gained a scope since. */
    private final boolean fresh;

    private final @Nullable CopiedSummary[] copied;
    private final List<Future<?>> reads = new ArrayList<>(0);

    /** For each resource, one of the two is set in the end. */
    private final byte[] @Nullable [] strangersJson;

    private final @Nullable CopiedState[] states;

    FeedPage(SummaryCopy copy, EntryReader entries, TypeCatalog types, LookupQuery query, CallContext context) {
        this.copy = copy;
        this.entries = entries;
        this.types = types;
        this.query = query;
        this.context = context;
        this.viewer = query.viewer() == null ? null : new Viewer(query.viewer());
        this.fresh = query.fresh() || !context.requester().isBackend();
        this.copied = copy.find(query.resources());
        this.strangersJson = new byte[copied.length][];
        this.states = new CopiedState[copied.length];
    }

    Future<FeedPage> read() {
        return read(false);
    }

    /** The JSON of an {@link Answers.Feed}, joined from what the copy has ready. */
    Future<EncodedJson> readJson() {
        return read(true).map(FeedPage::toJson);
    }

    Tally tally(int i) {
        return requireNonNull(states[i]).tally();
    }

    /** Null if the caller may read it. */
    @Nullable
    RefusedItem refusal(int i) {
        Problem problem = context.requester().refusal(tally(i).attributes());
        Resource resource = query.resources().get(i);
        return problem == null ? null : new RefusedItem(resource.type(), resource.id(), problem);
    }

    Answers.Item item(int i) {
        Resource resource = query.resources().get(i);
        TypeRules rules = types.of(resource.type());
        Stance stance = requireNonNull(states[i]).stance();
        return new Answers.Item(
                rules.summary(resource, tally(i)), stance == null ? null : rules.show(stance), null, null, null);
    }

    /** Redis is asked at once for what the copy cannot say now, and afterwards for what it can no longer say. */
    private Future<FeedPage> read(boolean wantsJson) {
        BitSet partitions = new BitSet();
        for (int i = 0; i < copied.length; i++) {
            CopiedSummary summary = copied[i];
            strangersJson[i] = summary == null ? null : summary.jsonForStranger(viewer);
            if (summary != null && (strangersJson[i] != null || summary.state(viewer) != null)) {
                partitions.set(summary.partition());
            } else {
                copied[i] = null;
                readFromRedis(i);
            }
        }
        return copy.catchUp(partitions, fresh).transform(caughtUp -> {
            if (caughtUp.failed() && fresh) {
                return failedFuture(caughtUp.cause());
            }
            for (int i = 0; i < copied.length; i++) {
                CopiedSummary summary = copied[i];
                if (summary != null && !(caughtUp.succeeded() && take(i, summary, wantsJson))) {
                    readFromRedis(i);
                }
            }
            copy.answered(copied.length - reads.size(), reads.size());
            return reads.isEmpty() ? succeededFuture(this) : Future.all(reads).map(this);
        });
    }

    private boolean take(int i, CopiedSummary summary, boolean wantsJson) {
        byte[] earlier = strangersJson[i];
        if (wantsJson && earlier != null && summary.isCurrent(earlier)) {
            return true;
        }
        strangersJson[i] = wantsJson ? summary.jsonForStranger(viewer) : null;
        if (strangersJson[i] == null) {
            states[i] = summary.state(viewer);
        }
        return strangersJson[i] != null || states[i] != null;
    }

    private void readFromRedis(int i) {
        strangersJson[i] = null;
        Resource resource = query.resources().get(i);
        List<String> users = query.viewer() == null ? List.of() : List.of(query.viewer());
        reads.add(entries.read(resource, users, fresh, context.deadline()).map(state -> {
            states[i] = new CopiedState(state.tally(), viewer == null ? null : state.stance(0));
            copy.missed(resource, viewer, state);
            return state;
        }));
    }

    private EncodedJson toJson() {
        Buffer out =
                Buffer.buffer(START.length + BYTES_PER_ITEM * copied.length).appendBytes(START);
        int i = 0;
        while (i < copied.length) {
            byte[] json = strangersJson[i];
            if (i > 0) {
                out.appendByte((byte) ',');
            }
            if (json == null) {
                i = appendEncoded(out, i);
            } else {
                out.appendBytes(json, 0, json.length - 1).appendBytes(viewer == null ? ITEM_END : NOT_LIKED);
                i++;
            }
        }
        return new EncodedJson(out.appendBytes(query.fresh() ? FRESH_END : STALE_END));
    }

    /** The items up to the next one that has its JSON, whose place it returns. Each call of the encoder has a fixed cost. */
    private int appendEncoded(Buffer out, int first) {
        List<Object> run = new ArrayList<>();
        for (int i = first; i < copied.length && strangersJson[i] == null; i++) {
            RefusedItem refused = refusal(i);
            run.add(refused != null ? refused : item(i));
        }
        Buffer array = Json.encodeToBuffer(run);
        out.appendBuffer(array, 1, array.length() - 2);
        return first + run.size();
    }
}
