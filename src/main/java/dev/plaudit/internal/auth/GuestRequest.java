package dev.plaudit.internal.auth;

import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.model.Problem;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What {@code POST /v1/guests} asks for. With both parts, a page that is left before the answer still has its like
 * saved, and can get the same guest later.
 *
 * @param id follows from the caller's secret, or is random if there is none
 * @param ops the guest's first writes, as a batch has them but with no user
 */
public record GuestRequest(UUID id, List<Fields> ops) {
    private static final int MIN_SECRET_CHARS = 32;
    private static final int MAX_SECRET_CHARS = 128;
    private static final int MAX_OPS = 32;

    public static GuestRequest from(Fields fields) {
        return new GuestRequest(
                fields.has("secret") ? idOf(fields.text("secret")) : UUID.randomUUID(),
                fields.has("ops") ? fields.list("ops", MAX_OPS, op -> Fields.of("each of ops", op)) : List.of());
    }

    Fields batchOf(String user) {
        List<Map<String, Object>> named =
                ops.stream().map(op -> op.with("user", user)).toList();
        return Fields.of("the batch", Map.of("ops", named));
    }

    private static UUID idOf(String secret) {
        if (secret.length() < MIN_SECRET_CHARS || secret.length() > MAX_SECRET_CHARS) {
            throw Problem.invalid(
                    "secret must be " + MIN_SECRET_CHARS + " to " + MAX_SECRET_CHARS + " random characters");
        }
        ByteBuffer hash = ByteBuffer.wrap(Digests.of("SHA-256", secret));
        return new UUID(hash.getLong(), hash.getLong());
    }
}
