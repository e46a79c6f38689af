package dev.plaudit.internal.tools.importer.upload;

import dev.plaudit.internal.tools.client.BatchOp;

/**
 * An op that is ready to send, and what its order depends on.
 *
 * @param resource its {@link Resource#name}
 * @param user whose like it sets, or empty if it sets something of the resource itself
 * @param owner the owner that a like names, or empty
 * @param location where the operator finds its row
 */
public record EncodedOp(String resource, String user, String owner, String json, String location) {
    public static EncodedOp of(String location, BatchOp op) {
        String user = op instanceof BatchOp.UserOp ofUser ? ofUser.user() : "";
        String owner = op instanceof BatchOp.LikeOp like && like.owner() != null ? like.owner() : "";
        return new EncodedOp(op.resource().name(), user, owner, op.toJson(), location);
    }

    /** All but the resource, as one text. Neither an id nor JSON holds a tab. */
    public String pack() {
        return user + '\t' + owner + '\t' + json + '\t' + location;
    }

    public static EncodedOp unpack(String resource, String packed) {
        String[] parts = packed.split("\t", 4);
        return new EncodedOp(resource, parts[0], parts[1], parts[2], parts[3]);
    }
}
