package dev.plaudit.internal.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

public final class Digests {
    private static final ThreadLocal<Map<String, MessageDigest>> DIGESTS = ThreadLocal.withInitial(HashMap::new);

    private Digests() {}

    public static byte[] of(String algorithm, String text) {
        return DIGESTS.get().computeIfAbsent(algorithm, Digests::create).digest(text.getBytes(UTF_8));
    }

    private static MessageDigest create(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException missing) {
            throw new IllegalStateException(missing);
        }
    }

    /** A name for something whose own id must not be stored, such as an erased user. */
    public static String alias(String text) {
        return HexFormat.of().formatHex(of("SHA-256", text), 0, 16);
    }
}
