package dev.plaudit.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.AuthSettings;
import dev.plaudit.config.NamedKey;
import dev.plaudit.config.Permission;
import dev.plaudit.config.Secret;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The keys of the settings. Those of {@code auth.apiKeys} and {@code auth.readKeys} are named by their place. */
final class KeyRing {
    private static final Set<Permission> EVERYTHING = Set.of(Permission.values());
    private static final Set<Permission> READING = Set.of(Permission.READ, Permission.METRICS);

    /** Every caller of a service that has no credentials set. */
    static final Caller OPEN =
            holder(Caller.Category.KEY, new NamedKey("(none is set)", new Secret(""), EVERYTHING, null));

    @SuppressWarnings("ArrayRecordComponent") // never compared or printed
    private record KnownSecret(byte[] bytes, Caller holder) {}

    private final List<KnownSecret> secrets = new ArrayList<>();

    KeyRing(AuthSettings settings) {
        addAll(Caller.Category.KEY, "auth.apiKeys", settings.apiKeys(), EVERYTHING);
        addAll(Caller.Category.READ_KEY, "auth.readKeys", settings.readKeys(), READING);
        settings.keys().forEach(key -> add(Caller.Category.KEY, key));
    }

    /** Nobody, if it is none of the keys. The time taken depends on the length of what was offered, not on the keys. */
    Caller holderOf(String key) {
        byte[] offered = key.getBytes(UTF_8);
        Caller found = Caller.NOBODY;
        for (KnownSecret secret : secrets) {
            if (MessageDigest.isEqual(offered, secret.bytes) && !found.hasKey()) {
                found = secret.holder;
            }
        }
        return found;
    }

    private void addAll(Caller.Category category, String setting, List<Secret> keys, Set<Permission> may) {
        for (int i = 0; i < keys.size(); i++) {
            add(category, new NamedKey(setting + "[" + i + "]", keys.get(i), may, null));
        }
    }

    private void add(Caller.Category category, NamedKey key) {
        secrets.add(new KnownSecret(key.secret().reveal().getBytes(UTF_8), holder(category, key)));
    }

    private static Caller holder(Caller.Category category, NamedKey key) {
        return new Caller(category, key, null, null, Set.of(), null);
    }
}
