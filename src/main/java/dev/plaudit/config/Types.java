package dev.plaudit.config;

import dev.plaudit.internal.value.IdRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The declared types of resource. Any other type works too, for backends only. */
public record Types(Map<String, Type> declared) {
    private static final int MAX_REACTIONS = 32;
    private static final Type UNDECLARED = new Type(List.of("like"), Likers.PUBLIC, false, null);

    /** @param reactions the first is the one that a plain like takes */
    public record Type(
            List<String> reactions,
            Likers likers,
            boolean guests,
            @Nullable Mirror mirror) {}

    public enum Likers {
        PUBLIC,
        PRIVATE
    }

    /** A count column in the application's own table. */
    public record Mirror(String table, String idColumn, String countColumn) {}

    public Type get(String name) {
        return declared.getOrDefault(name, UNDECLARED);
    }

    public boolean anyHasGuests() {
        return declared.values().stream().anyMatch(Type::guests);
    }

    static Types from(SettingsReader source) {
        Map<String, Type> declared = new HashMap<>();
        for (String name : source.typeNames()) {
            String at = "types." + name;
            SettingsReader.check(() -> IdRules.name(at, name));
            declared.put(
                    name,
                    new Type(
                            reactions(source, at + ".reactions"),
                            source.choice(at + ".likers", Likers.PUBLIC),
                            source.flag(at + ".guests"),
                            mirror(source, at + ".mirror")));
        }
        return new Types(Map.copyOf(declared));
    }

    private static List<String> reactions(SettingsReader source, String name) {
        List<String> reactions = source.list(name, "like");
        reactions.forEach(reaction -> SettingsReader.check(() -> IdRules.name(name, reaction)));
        if (reactions.size() > MAX_REACTIONS || reactions.stream().distinct().count() < reactions.size()) {
            throw SettingsReader.bad(name, "must be at most " + MAX_REACTIONS + " different names");
        }
        return reactions;
    }

    private static @Nullable Mirror mirror(SettingsReader source, String name) {
        List<String> parts = List.of(".table", ".idColumn", ".countColumn");
        if (parts.stream().allMatch(part -> source.text(name + part) == null)) {
            return null;
        }
        String identifier = "[\\w$]{1,64}";
        return new Mirror(
                source.matching(name + ".table", "(" + identifier + "\\.)?" + identifier, ""),
                source.matching(name + ".idColumn", identifier, "id"),
                source.matching(name + ".countColumn", identifier, ""));
    }
}
