package dev.plaudit.config;

import dev.plaudit.internal.value.IdRules;
import dev.plaudit.model.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Settings by their dotted names: the environment first, then the file. It remembers what was asked for, so that
 * whatever is left over can be reported as unknown. Errors name the setting and the rule, never the value.
 */
final class SettingsReader {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9})(ms|s|m|h|d)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS);
    private static final Pattern TYPE_VARIABLE = Pattern.compile(
            "PLAUDIT_TYPES_(\\w+?)_(REACTIONS|LIKERS|GUESTS|MIRROR_TABLE|MIRROR_ID_COLUMN|MIRROR_COUNT_COLUMN|MIRROR_SCORE_COLUMN|MIRROR_ZERO_UNSEEN"
                    + "|WEIGHTS|PER_USER|MAX_AMOUNT|ANY_REACTION|LATE_WRITES|SELF_LIKES|REGISTERED"
                    + "|PRIVATE_REACTIONS|PUBLIC_READS|ID_PREFIXES|END_USERS|PER_DAY|UNDO_WITHIN|SORTS|RATING)");

    private static final Pattern KEY_VARIABLE = Pattern.compile("PLAUDIT_AUTH_KEYS_(\\w+?)_(SECRET|MAY|TYPES)");

    private static final Pattern WEBHOOK_VARIABLE =
            Pattern.compile("PLAUDIT_WEBHOOKS_(\\w+?)_(URL|SECRET|PREVIOUS_SECRET|TYPES|OPS|SOURCES)");

    private static final int MAX_LISTED_TYPES = 100;

    private final Map<String, List<String>> file;
    private final Map<String, String> environment;
    private final Set<String> asked = new HashSet<>();

    /** Those whose names the user chooses, and which may therefore be empty. */
    private final Set<String> namedSections = new HashSet<>();

    SettingsReader(Map<String, List<String>> file, Map<String, String> environment) {
        this.file = file;
        this.environment = environment;
    }

    @Nullable
    String text(String name) {
        asked.add(name);
        String variable = environment.getOrDefault(variable(name), "");
        List<String> values = variable.isEmpty() ? file.getOrDefault(name, List.of()) : List.of(variable);
        if (values.size() > 1) {
            throw bad(name, "must be one value, not a list");
        }
        return values.isEmpty() || values.get(0).isEmpty() ? null : values.get(0);
    }

    String text(String name, String fallback) {
        String value = text(name);
        return value == null ? fallback : value;
    }

    String matching(String name, String pattern, String fallback) {
        String value = text(name, fallback);
        if (!value.matches(pattern)) {
            throw bad(name, "must match " + pattern);
        }
        return value;
    }

    @Nullable
    String file(String name) {
        String path = text(name);
        if (path != null && !Files.isReadable(Path.of(path))) {
            throw bad(name, "must name a file that can be read");
        }
        return path;
    }

    List<String> list(String name, String... fallback) {
        asked.add(name);
        String variable = environment.getOrDefault(variable(name), "");
        List<String> values = variable.isEmpty()
                ? file.getOrDefault(name, List.of())
                : Arrays.stream(variable.split(",")).map(String::strip).toList();
        return values.isEmpty() || values.equals(List.of(SettingsFile.EMPTY_LIST)) ? List.of(fallback) : values;
    }

    int number(String name, int fallback, int min, int max) {
        String value = text(name, Integer.toString(fallback));
        if (!value.matches("\\d{1,10}") || Long.parseLong(value) < min || Long.parseLong(value) > max) {
            throw bad(name, "must be a whole number from " + min + " to " + max);
        }
        return Integer.parseInt(value);
    }

    /** A section whose names are the user's own. A variable gives it as {@code up=1,down=-1}. */
    Map<String, String> map(String name) {
        Map<String, String> entries = new TreeMap<>();
        file.forEach((key, values) -> {
            if (key.startsWith(name + ".")) {
                asked.add(key);
                entries.put(key.substring(name.length() + 1), String.join(",", values));
            }
        });
        List<String> pairs = list(name);
        if (!pairs.isEmpty()) {
            entries.clear();
        }
        for (String pair : pairs) {
            int equals = pair.lastIndexOf('=');
            if (equals < 0) {
                throw bad(name, "must map names to values: {a: 1, b: 2} in a file, or a=1,b=2 in a variable");
            }
            entries.put(pair.substring(0, equals), pair.substring(equals + 1));
        }
        return entries;
    }

    boolean flag(String name) {
        return flag(name, false);
    }

    boolean flag(String name, boolean fallback) {
        return switch (text(name, Boolean.toString(fallback)).toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw bad(name, "must be true or false");
        };
    }

    Duration duration(String name, String fallback) {
        Matcher parts = DURATION.matcher(text(name, fallback));
        if (parts.matches()) {
            Duration value = Duration.of(Long.parseLong(parts.group(1)), UNITS.get(parts.group(2)));
            if (!value.isZero() && value.toDays() <= 36_500) {
                return value;
            }
        }
        throw bad(name, "must be a duration from 1ms to 36500d, in ms, s, m, h or d");
    }

    @Nullable
    Duration optionalDuration(String name) {
        return text(name) == null ? null : duration(name, "");
    }

    /** Also if it is set to an empty list, which a variable spells as {@code []}. */
    boolean isSet(String name) {
        asked.add(name);
        return !file.getOrDefault(name, List.of()).isEmpty()
                || !environment.getOrDefault(variable(name), "").isEmpty();
    }

    <E extends Enum<E>> E choice(String name, E fallback) {
        return constant(name, text(name, fallback.name()), fallback.getDeclaringClass());
    }

    <E extends Enum<E>> List<E> choices(String name, Class<E> type) {
        return list(name).stream()
                .map(value -> constant(name, value, type))
                .distinct()
                .toList();
    }

    private static <E extends Enum<E>> E constant(String name, String value, Class<E> type) {
        List<E> choices = List.of(type.getEnumConstants());
        return choices.stream()
                .filter(choice -> choice.name().equalsIgnoreCase(value.replace('-', '_')))
                .findFirst()
                .orElseThrow(() -> bad(
                        name,
                        "must be one of "
                                + choices.stream()
                                        .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                                        .toList()));
    }

    /** The types that the file or the environment declares. */
    Set<String> typeNames() {
        return namesIn("types", TYPE_VARIABLE);
    }

    /** The named keys that the file or the environment declares. */
    Set<String> keyNames() {
        return namesIn("auth.keys", KEY_VARIABLE);
    }

    Set<String> webhookNames() {
        return namesIn("webhooks", WEBHOOK_VARIABLE);
    }

    /** Null for all. An empty list is refused, since it could be meant as none or as all. */
    @Nullable
    List<String> typesOrAll(String name) {
        List<String> types = list(name);
        if (types.size() > MAX_LISTED_TYPES || (types.isEmpty() && file.containsKey(name))) {
            throw bad(name, "must list 1 to " + MAX_LISTED_TYPES + " types, or be left out for all");
        }
        types.forEach(type -> check(() -> IdRules.name(name, type)));
        return types.isEmpty() ? null : types.stream().distinct().toList();
    }

    private Set<String> namesIn(String section, Pattern variables) {
        namedSections.add(section);
        Set<String> names = new TreeSet<>();
        file.keySet().stream()
                .filter(name -> name.startsWith(section + "."))
                .forEach(name -> names.add(name.substring(section.length() + 1).split("\\.", -1)[0]));
        for (String variable : environment.keySet()) {
            Matcher parts = variables.matcher(variable);
            if (parts.matches()) {
                String name = parts.group(1).toLowerCase(Locale.ROOT);
                if (names.stream().noneMatch(known -> known.replace('-', '_').equals(name))) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    void refuseUnknownNames() {
        file.forEach((name, values) -> {
            boolean isSection =
                    namedSections.contains(name) || asked.stream().anyMatch(known -> known.startsWith(name + "."));
            if (isSection && !values.isEmpty()) {
                throw bad(name, "is a section and takes no value of its own");
            }
            if (!isSection && !asked.contains(name)) {
                throw bad(name, "is not a setting");
            }
        });
        // Only a warning: Kubernetes injects PLAUDIT_PORT and the like for a service of that name.
        List<String> known = asked.stream().map(SettingsReader::variable).toList();
        environment.keySet().stream()
                .filter(variable -> variable.startsWith("PLAUDIT_") && !known.contains(variable))
                .forEach(variable ->
                        LoggerFactory.getLogger(Settings.class).warn("{} is not a setting and is ignored", variable));
    }

    static SettingsException bad(String name, String rule) {
        return new SettingsException(name + " " + rule);
    }

    /** Applies one of the API's own rules to a setting. */
    static void check(Runnable rule) {
        try {
            rule.run();
        } catch (Problem problem) {
            throw new SettingsException(problem.detail());
        }
    }

    private static String variable(String name) {
        String words = name.replaceAll("([a-z])([A-Z])", "$1_$2").replaceAll("[.-]", "_");
        return "PLAUDIT_" + words.toUpperCase(Locale.ROOT);
    }
}
