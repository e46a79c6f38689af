package dev.plaudit.internal.tools.importer.destination;

import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.internal.tools.client.ServedType;
import dev.plaudit.internal.value.Choices;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One user's like of one resource, as the source's rows leave it and as the service has it. */
final class ComparedLike {
    /** A reaction whose rows give no amount, which agrees with any. */
    private static final int ANY_AMOUNT = 0;

    /** Empty while the source has no like, and also if its rows name no reaction, which agrees with any. */
    private final Map<String, Integer> inSource = new LinkedHashMap<>(2);

    /** The newest stamp for each reaction that rows add up; for the like as a whole, under the empty name. */
    private final Map<String, Long> stamps = new HashMap<>(2);

    private BatchOp.@Nullable AddingOp firstRow;
    private final Map<String, Integer> inService = new HashMap<>(2);

    /** In the service, during the comparison. */
    boolean changed;

    boolean leftOut;

    /** As the service would: of a repeated like the first time stays, and a late row is superseded. */
    void applySourceOp(BatchOp.UserOp op, ServedType type) {
        String reaction = op.reaction();
        boolean addsUp = type.severalReactions() && reaction != null && !(op instanceof BatchOp.LikeOp);
        if (op.at() != null && stamps.merge(addsUp ? reaction : "", op.stamp(), Math::max) > op.stamp()) {
            return;
        }
        if (op instanceof BatchOp.AddingOp like) {
            firstRow = firstRow == null ? like : firstRow;
            if (reaction != null) {
                inSource.keySet().removeIf(other -> !addsUp && !other.equals(reaction));
                Integer amount = op instanceof BatchOp.AddReactionOp add ? add.amount() : null;
                inSource.put(reaction, amount != null ? amount : inSource.getOrDefault(reaction, ANY_AMOUNT));
            }
        } else if (!addsUp) {
            inSource.clear();
            firstRow = null;
        } else if (inSource.remove(reaction) != null && inSource.isEmpty()) {
            firstRow = null;
        }
    }

    void addInService(String reaction, int amount) {
        inService.put(reaction, amount);
    }

    /** What the sides differ in, or null. */
    @Nullable
    String difference() {
        if (firstRow == null) {
            return inService.isEmpty() ? null : "only in the service";
        }
        if (inService.isEmpty()) {
            return "only in the source";
        }
        return inSource.isEmpty() || wanted().equals(inService) ? null : "other reactions or amounts";
    }

    /** Adds the fields of the line that makes the service match. Some are null. */
    void describe(JsonObject line) {
        line.put("op", firstRow == null ? "unlike" : "like");
        if (firstRow != null) {
            Map<String, Integer> wanted = wanted();
            boolean plain = wanted.size() <= 1
                    && wanted.values().stream().allMatch(amount -> amount == 1)
                    && inService.values().stream().allMatch(amount -> amount == 1);
            line.put("reaction", Choices.earliest(wanted))
                    .put("chosen", plain ? null : wanted)
                    .put("owner", firstRow.owner())
                    .put("likedAt", Objects.toString(firstRow.likedAt(), null));
        }
    }

    private Map<String, Integer> wanted() {
        Map<String, Integer> wanted = new LinkedHashMap<>(inSource);
        wanted.replaceAll((reaction, amount) -> amount == ANY_AMOUNT ? inService.getOrDefault(reaction, 1) : amount);
        return wanted;
    }
}
