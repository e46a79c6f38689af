package dev.plaudit.internal.like.report;

import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.mysql.StateRows;
import dev.plaudit.internal.mysql.connection.SqlSession;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.internal.value.query.Cursor;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts a cursor that stands at a resource which the caller may not know of. Any node can open it. */
final class SealedCursors {
    /** No plain cursor has a dot. */
    private static final String MARK = "s.";

    /** Longer than any plain cursor, so that the length of a sealed one tells nothing. */
    private static final int PADDED_LENGTH = 512;

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();

    private SealedCursors() {}

    static Future<String> seal(SqlSession session, String cursor) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        byte[] padded = (cursor + " ".repeat(PADDED_LENGTH - cursor.length())).getBytes(UTF_8);
        return key(session).map(key -> {
            try {
                Buffer sealed = Buffer.buffer(nonce)
                        .appendBytes(cipher(Cipher.ENCRYPT_MODE, key, nonce).doFinal(padded));
                return MARK + Base64.getUrlEncoder().withoutPadding().encodeToString(sealed.getBytes());
            } catch (GeneralSecurityException impossible) {
                throw new IllegalStateException(impossible);
            }
        });
    }

    /** A plain cursor comes back as it is. */
    static Future<String> open(SqlSession session, String cursor) {
        return !cursor.startsWith(MARK)
                ? succeededFuture(cursor)
                : key(session).map(key -> {
                    try {
                        byte[] sealed = Base64.getUrlDecoder().decode(cursor.substring(MARK.length()));
                        if (sealed.length != NONCE_BYTES + PADDED_LENGTH + TAG_BITS / 8) {
                            throw Cursor.refusal();
                        }
                        byte[] padded = cipher(Cipher.DECRYPT_MODE, key, sealed)
                                .doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES);
                        return new String(padded, UTF_8).strip();
                    } catch (IllegalArgumentException | GeneralSecurityException altered) {
                        throw Cursor.refusal();
                    }
                });
    }

    private static Future<SecretKeySpec> key(SqlSession session) {
        return StateRows.get(session, StateRows.SECRET)
                .map(secret -> new SecretKeySpec(Digests.of("SHA-256", "cursors " + secret.orElseThrow()), "AES"));
    }

    /** @param nonce at its start */
    private static Cipher cipher(int mode, SecretKeySpec key, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce, 0, NONCE_BYTES));
        return cipher;
    }
}
