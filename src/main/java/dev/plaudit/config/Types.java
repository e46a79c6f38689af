package dev.plaudit.config;

import dev.plaudit.internal.value.IdRules;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The declared types of resource. Any other type works too, for backends only. */
public record Types(Map<String, Type> declared) {
    private static final int MAX_REACTIONS = 32;
    private static final int MAX_AMOUNT = 1000;
    private static final int MAX_WEIGHT = 1000;
    private static final int MAX_STARS = 10;
    private static final int MAX_PREFIXES = 100;
    private static final Type UNDECLARED = type(new SettingsReader(Map.of(), Map.of()), "types.undeclared");

    /**
     * @param reactions the first is the one that a plain like takes
     * @param weights what a reaction adds to the score, where that is not 1
     * @param perUser how many different reactions one user may have on a resource
     * @param maxAmount how much of one reaction a user may give
     * @param anyReaction whether reactions need not be listed
     * @param anyText whether those of end users need not be emoji either
     * @param lateWrites how late a write with {@code at} may arrive; null if writes may have none
     * @param selfLikes whether an owner may like their own resource
     * @param registered whether end users may like only resources that have an owner or a parent
     * @param privateReactions those of which end users see how many chose them, never who
     * @param publicReads whether callers with no credentials read its counts
     * @param idPrefixes if there are any, end users may like only ids that start with one
     * @param perDay new likes by one end user in a UTC day; null for no limit
     * @param undoWithin how long end users may take back what they gave; null for no limit
     * @param sorts the orders that its rankings have besides likes and score
     * @param rating whether amounts are stars
     */
    public record Type(
            List<String> reactions,
            Likers likers,
            boolean guests,
            @Nullable Mirror mirror,
            Map<String, Integer> weights,
            int perUser,
            int maxAmount,
            boolean anyReaction,
            boolean anyText,
            @Nullable Duration lateWrites,
            boolean selfLikes,
            boolean registered,
            List<String> privateReactions,
            boolean publicReads,
            List<String> idPrefixes,
            EndUsers endUsers,
            @Nullable Integer perDay,
            @Nullable Duration undoWithin,
            List<Sort> sorts,
            boolean rating) {}

    /** What end users and guests may do. */
    public enum EndUsers {
        WRITE,
        READ,
        NONE
    }

    public enum Sort {
        HOT,
        BEST,
        CONTROVERSIAL,
        RATING
    }

    public enum Likers {
        PUBLIC,
        PRIVATE
    }

    /**
     * Columns for the count and the score in the application's own table.
     *
     * @param zeroUnseen whether the rows of resources that Plaudit has never seen are set to zero
     */
    public record Mirror(
            String table,
            String idColumn,
            String countColumn,
            @Nullable String scoreColumn,
            boolean zeroUnseen) {}

    public Type get(String name) {
        return declared.getOrDefault(name, UNDECLARED);
    }

    public boolean anyHasGuests() {
        return declared.values().stream().anyMatch(type -> type.guests && type.endUsers != EndUsers.NONE);
    }

    static Types from(SettingsReader source) {
        Map<String, Type> declared = new HashMap<>();
        for (String name : source.typeNames()) {
            String at = "types." + name;
            SettingsReader.check(() -> IdRules.name(at, name));
            declared.put(name, type(source, at));
        }
        return new Types(Map.copyOf(declared));
    }

    private static Type type(SettingsReader source, String at) {
        Map<String, Integer> weights = weights(source, at + ".weights");
        String anyReaction = source.text(at + ".anyReaction", "false").toLowerCase(Locale.ROOT);
        if (!List.of("true", "false", "text").contains(anyReaction)) {
            throw SettingsReader.bad(at + ".anyReaction", "must be true, false or text");
        }
        Type type = new Type(
                reactions(source.list(at + ".reactions", "like"), at + ".reactions"),
                source.choice(at + ".likers", Likers.PUBLIC),
                source.flag(at + ".guests"),
                mirror(source, at + ".mirror"),
                weights,
                source.number(at + ".perUser", 1, 1, MAX_REACTIONS),
                source.number(at + ".maxAmount", 1, 1, MAX_AMOUNT),
                !anyReaction.equals("false"),
                anyReaction.equals("text"),
                source.optionalDuration(at + ".lateWrites"),
                source.flag(at + ".selfLikes", true),
                source.flag(at + ".registered"),
                privateReactions(source, at + ".privateReactions", weights),
                source.flag(at + ".publicReads", source.flag("auth.publicReads")),
                idPrefixes(source, at + ".idPrefixes"),
                source.choice(at + ".endUsers", EndUsers.WRITE),
                source.text(at + ".perDay") == null ? null : source.number(at + ".perDay", 1, 1, 1_000_000_000),
                source.optionalDuration(at + ".undoWithin"),
                source.choices(at + ".sorts", Sort.class),
                source.flag(at + ".rating"));
        if (type.rating
                && (type.reactions.size() > 1
                        || type.anyReaction
                        || type.maxAmount < 2
                        || type.maxAmount > MAX_STARS)) {
            throw SettingsReader.bad(
                    at + ".rating", "needs exactly one reaction, and a maxAmount from 2 to " + MAX_STARS);
        }
        List<String> listed =
                type.reactions.stream().map(IdRules::storedReaction).toList();
        // Only a warning, since a reaction that was taken out of the list still counts.
        type.weights.keySet().stream()
                .filter(reaction -> !type.anyReaction && !listed.contains(IdRules.storedReaction(reaction)))
                .forEach(reaction -> LoggerFactory.getLogger(Types.class)
                        .warn("{}.weights names {}, which is not in {}.reactions", at, reaction, at));
        return type;
    }

    private static Map<String, Integer> weights(SettingsReader source, String name) {
        Map<String, Integer> weights = new TreeMap<>();
        source.map(name).forEach((reaction, weight) -> {
            SettingsReader.check(() -> IdRules.reaction(name, reaction));
            if (!weight.matches("[-+]?\\d{1,4}") || Math.abs(Integer.parseInt(weight)) > MAX_WEIGHT) {
                throw SettingsReader.bad(name + "." + reaction, "must be a whole number from -1000 to 1000");
            }
            weights.put(reaction, Integer.parseInt(weight));
        });
        // Sorted, since nodes compare their types as text.
        return Collections.unmodifiableMap(weights);
    }

    private static List<String> privateReactions(SettingsReader source, String name, Map<String, Integer> weights) {
        if (!source.isSet(name)) {
            return weights.keySet().stream()
                    .filter(reaction -> weights.getOrDefault(reaction, 0) < 0)
                    .sorted()
                    .toList();
        }
        return reactions(source.list(name), name);
    }

    private static List<String> idPrefixes(SettingsReader source, String name) {
        List<String> prefixes = source.list(name);
        prefixes.forEach(prefix -> SettingsReader.check(() -> IdRules.text(name, prefix, IdRules.RESOURCE_BYTES)));
        if (prefixes.size() > MAX_PREFIXES) {
            throw SettingsReader.bad(name, "must be at most " + MAX_PREFIXES + " prefixes");
        }
        return prefixes;
    }

    private static List<String> reactions(List<String> reactions, String name) {
        reactions.forEach(reaction -> SettingsReader.check(() -> IdRules.reaction(name, reaction)));
        if (reactions.size() > MAX_REACTIONS
                || reactions.stream().map(IdRules::storedReaction).distinct().count() < reactions.size()) {
            throw SettingsReader.bad(name, "must be at most " + MAX_REACTIONS + " different names");
        }
        return reactions;
    }

    private static @Nullable Mirror mirror(SettingsReader source, String name) {
        List<String> parts = List.of(".table", ".idColumn", ".countColumn", ".scoreColumn", ".zeroUnseen");
        if (parts.stream().allMatch(part -> source.text(name + part) == null)) {
            return null;
        }
        String identifier = "[\\w$]{1,64}";
        return new Mirror(
                source.matching(name + ".table", "(" + identifier + "\\.)?" + identifier, ""),
                source.matching(name + ".idColumn", identifier, "id"),
                source.matching(name + ".countColumn", identifier, ""),
                source.text(name + ".scoreColumn") == null
                        ? null
                        : source.matching(name + ".scoreColumn", identifier, ""),
                source.flag(name + ".zeroUnseen"));
    }
}
