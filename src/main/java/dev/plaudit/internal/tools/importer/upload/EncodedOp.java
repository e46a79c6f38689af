package dev.plaudit.internal.tools.importer.upload;

import dev.plaudit.internal.tools.client.BatchOp;
import dev.plaudit.model.Resource;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An op that is ready to send, and what its order depends on.
 *
 * @param resource its {@link Resource#name}
 * @param user whose like it sets, or empty if it sets something of the resource itself
 * @param owner the owner that a like names, or empty
 * @param replayed whether it records what has already happened, so that neither a lock nor the trash may refuse it
 * @param location where the operator finds its row
 */
public record EncodedOp(String resource, String user, String owner, boolean replayed, String json, String location) {
    public static EncodedOp of(String location, BatchOp op, boolean replayed) {
        String user = op instanceof BatchOp.UserOp ofUser ? ofUser.user() : "";
        String owner = op instanceof BatchOp.AddingOp like && like.owner() != null ? like.owner() : "";
        return new EncodedOp(op.resource().name(), user, owner, replayed, op.toJson(), location);
    }

    /** All but the resource, as one text. Neither an id nor JSON holds a tab. */
    public String pack() {
        return (replayed ? "R\t" : "\t") + user + '\t' + owner + '\t' + json + '\t' + location;
    }

    public static EncodedOp unpack(String resource, String packed) {
        String[] parts = packed.split("\t", 5);
        return new EncodedOp(resource, parts[1], parts[2], !parts[0].isEmpty(), parts[3], parts[4]);
    }

    /** Sets or clears attributes such as {@code locked} on this op's resource. */
    EncodedOp setting(Set<String> flags, boolean value) {
        Resource named = Resource.named(resource);
        return of(
                location,
                new BatchOp.SetOp(
                        named.type(),
                        named.id(),
                        flags.stream().collect(Collectors.toMap(flag -> flag, flag -> value))),
                false);
    }

    /** Quotes inside a value are escaped, so only the key matches. */
    boolean setsScope() {
        return user.isEmpty() && json.contains("\"scope\":");
    }
}
