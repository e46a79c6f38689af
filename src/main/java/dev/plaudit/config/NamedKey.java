package dev.plaudit.config;

import dev.plaudit.internal.value.IdRules;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key of {@code auth.keys}.
 *
 * @param name stands for it in the log
 * @param types the only types that it reaches, or null for all
 */
public record NamedKey(
        String name,
        Secret secret,
        Set<Permission> may,
        @Nullable List<String> types) {

    static List<NamedKey> allFrom(SettingsReader source) {
        return source.keyNames().stream().map(name -> from(source, name)).toList();
    }

    private static NamedKey from(SettingsReader source, String name) {
        String at = "auth.keys." + name;
        SettingsReader.check(() -> IdRules.name(at, name));
        return new NamedKey(
                name,
                AuthSettings.key(at + ".secret", source.text(at + ".secret", "")),
                permissions(source, at + ".may"),
                source.typesOrAll(at + ".types"));
    }

    private static Set<Permission> permissions(SettingsReader source, String name) {
        List<String> words = source.list(name);
        Set<Permission> known = Stream.of(Permission.values())
                .filter(permission -> words.contains(permission.word()))
                .collect(Collectors.toUnmodifiableSet());
        if (known.isEmpty() || known.size() < Set.copyOf(words).size()) {
            throw SettingsReader.bad(name, "must list some of read, write, admin and metrics");
        }
        return known;
    }
}
