package dev.plaudit.internal.rules;

import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.write.WriteOrigin;

/**
 * Who makes an op.
 *
 * @param mayAddLike false while a daily limit applies that the op has not been charged to
 */
public record Author(WriteOrigin origin, Requester requester, boolean mayAddLike) {
    public static final Author ADMIN = new Author(WriteOrigin.ADMIN, Requester.BACKEND, true);
}
