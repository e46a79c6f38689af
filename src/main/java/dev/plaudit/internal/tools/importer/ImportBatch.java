package dev.plaudit.internal.tools.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.tools.client.OpJson;
import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Consecutive rows, within the limits of one request, and what they set. */
final class ImportBatch {
    static final int MAX_OPS = 1_000;

    /** One mebibyte, less room for the envelope. */
    private static final int MAX_BYTES = (1 << 20) - 64;

    record EncodedOp(String location, Resource resource, String json) {}

    /** A user's like of a resource or, with no user, its owner. */
    private record Subject(Resource resource, @Nullable String user) {}

    private final List<EncodedOp> entries = new ArrayList<>();

    /** Equal effects can come in either order. Only likes that name the same owner have them. */
    private final Map<Subject, Object> effects = new HashMap<>();

    private int bytes;

    /** False if it is full. An empty batch takes any op, since the rules for ids keep each far below the limit. */
    boolean offer(String location, Write op) {
        String json = OpJson.toJson(op).encode();
        int size = json.getBytes(UTF_8).length + 1;
        if (entries.size() == MAX_OPS || bytes + size > MAX_BYTES) {
            return false;
        }
        bytes += size;
        entries.add(new EncodedOp(location, track(op), json));
        return true;
    }

    List<EncodedOp> entries() {
        return entries;
    }

    /** Whether the outcome could depend on which of the two reaches the service first. */
    boolean dependsOn(ImportBatch earlier) {
        return effects.entrySet().stream().anyMatch(mine -> {
            Object theirs = earlier.effects.get(mine.getKey());
            return theirs != null && !theirs.equals(mine.getValue());
        });
    }

    /** Notes what the op sets, and returns its resource. */
    private Resource track(Write op) {
        if (op instanceof Write.Like like) {
            if (like.owner() != null) {
                effects.merge(
                        new Subject(like.resource(), null),
                        like.owner(),
                        (first, second) -> first.equals(second) ? first : this);
            }
            return alone(like.resource(), like.user());
        }
        if (op instanceof Write.Unlike unlike) {
            return alone(unlike.resource(), unlike.user());
        }
        if (op instanceof Write.SetOwner set) {
            return alone(set.resource(), null);
        }
        return alone(Resource.profileOf(((Write.SetProfile) op).user()), null);
    }

    /** The batch itself stands for an effect that equals no other batch's. */
    private Resource alone(Resource resource, @Nullable String user) {
        effects.put(new Subject(resource, user), this);
        return resource;
    }
}
