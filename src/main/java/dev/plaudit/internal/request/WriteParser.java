package dev.plaudit.internal.request;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads ops from the fields of a request or of a batch's item. */
public final class WriteParser {
    /** How far the clock that stamped an exported like may be ahead of this node's. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofSeconds(1);

    private static final int MAX_AMOUNT = 1000;
    private static final int MAX_CHOSEN = 32;
    public static final int MAX_BASE = 999_999_999;
    private static final Moment YEAR_10000 = Moment.parse("+10000-01-01T00:00:00Z");
    private static final int MAX_NAME_BYTES = 255;
    private static final int MAX_URL_BYTES = 2048;
    private static final Pattern WEB_URL = Pattern.compile("(?i)https?://[^\\s/?#]\\S*");

    private WriteParser() {}

    static Write like(Fields fields) {
        return like(fields, null);
    }

    private static Write like(Fields fields, @Nullable Moment likedAt) {
        return new Write.Like(
                fields.resource(),
                fields.user("user"),
                fields.optional("reaction", Fields::reaction),
                fields.optional("owner", Fields::user),
                likedAt,
                at(fields),
                false,
                0);
    }

    static Write addReaction(Fields fields) {
        return addReaction(fields, null);
    }

    private static Write addReaction(Fields fields, @Nullable Moment likedAt) {
        return new Write.Like(
                fields.resource(),
                fields.user("user"),
                fields.reaction("reaction"),
                fields.optional("owner", Fields::user),
                likedAt,
                at(fields),
                true,
                fields.number("amount", 0, 1, MAX_AMOUNT));
    }

    static Write unlike(Fields fields) {
        return new Write.Unlike(fields.resource(), fields.user("user"), null, at(fields));
    }

    static Write removeReaction(Fields fields) {
        return new Write.Unlike(fields.resource(), fields.user("user"), fields.reaction("reaction"), at(fields));
    }

    /** A null clears its attribute. */
    static Write set(Fields fields) {
        Set<Write.Attribute> named = Stream.of(Write.Attribute.values())
                .filter(each -> fields.names(each.word()))
                .collect(Collectors.toSet());
        Attributes values = Attributes.NONE
                .withParent(fields.optional("parent", Fields::resourceId))
                .withBase(fields.has("base") ? (long) fields.number("base", 0, 0, MAX_BASE) : null)
                .withLocked(fields.flag("locked", false))
                .withScope(fields.optional("scope", Fields::user))
                .withTrashed(fields.flag("trashed", false))
                .withCreatedAt(createdAt(fields));
        return new Write.SetAttributes(fields.resource(), named, fields.optional("owner", Fields::user), values, null);
    }

    /** As an export has it. */
    static AdminWrite.ImportHidden hiddenLike(Fields fields) {
        Resource resource = new Resource(fields.name("type"), fields.resourceId("resource"));
        Map<String, Integer> choice = new LinkedHashMap<>(Map.of(fields.reaction("reaction"), 1));
        if (fields.has("chosen")) {
            fields.map("chosen", (amounts, reaction) -> amounts.number(reaction, 1, 1, MAX_AMOUNT))
                    .forEach((reaction, amount) -> choice.put(IdRules.reaction("chosen", reaction), amount));
        }
        Moment likedAt = likedAt(fields);
        if (likedAt == null || choice.size() > MAX_CHOSEN) {
            throw Problem.invalid("each of hidden needs likedAt, and at most " + MAX_CHOSEN + " reactions in chosen");
        }
        return new AdminWrite.ImportHidden(resource, fields.user("user"), Choices.stance(choice, likedAt));
    }

    static Write owner(Fields fields) {
        return Write.SetAttributes.ofOwner(fields.resource(), fields.user("owner"));
    }

    static Write profile(Fields fields) {
        String user = fields.user("user");
        String name = IdRules.text("name", fields.text("name"), MAX_NAME_BYTES);
        String url =
                fields.has("avatarUrl") ? IdRules.text("avatarUrl", fields.text("avatarUrl"), MAX_URL_BYTES) : null;
        if (url != null && !WEB_URL.matcher(url).matches()) {
            throw Problem.invalid("avatarUrl must be an http or https URL");
        }
        return new Write.SetProfile(user, new Profile(name, url));
    }

    /** Never throws: an op that cannot be read comes back as refused. */
    public static Write inBatch(@Nullable Object json) {
        try {
            return Fields.of("each of ops", json).parse(fields -> switch (fields.text("op")) {
                case "like" -> like(fields, likedAt(fields));
                case "unlike" -> unlike(fields);
                case "addReaction" -> addReaction(fields, likedAt(fields));
                case "removeReaction" -> removeReaction(fields);
                case "set" -> set(fields);
                case "owner" -> owner(fields);
                case "disown" -> Write.SetAttributes.ofOwner(fields.resource(), null);
                case "profile" -> profile(fields);
                default ->
                    throw Problem.invalid(
                            "op must be one of like, unlike, addReaction, removeReaction, set, owner, disown, profile");
            });
        } catch (Problem problem) {
            return new Write.Refused(problem);
        }
    }

    private static @Nullable Moment createdAt(Fields fields) {
        Moment createdAt = fields.has("createdAt") ? fields.time("createdAt") : null;
        if (createdAt != null && (createdAt.micros() < 0 || createdAt.micros() >= YEAR_10000.micros())) {
            throw Problem.invalid("createdAt must be from 1970 to 9999");
        }
        return createdAt;
    }

    private static @Nullable Moment at(Fields fields) {
        return fields.has("at") ? fields.time("at") : null;
    }

    private static @Nullable Moment likedAt(Fields fields) {
        Moment likedAt = fields.has("likedAt") ? fields.time("likedAt") : null;
        if (likedAt != null
                && (likedAt.micros() < 0
                        || likedAt.minus(MAX_CLOCK_SKEW).micros() > Moment.now().micros())) {
            throw Problem.invalid("likedAt must be from 1970 on, and not in the future");
        }
        return likedAt;
    }
}
