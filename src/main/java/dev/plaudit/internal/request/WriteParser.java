package dev.plaudit.internal.request;

import dev.plaudit.internal.value.IdRules;
import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Profile;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads ops from the fields of a request or of a batch's item. */
public final class WriteParser {
    /** How far the clock that stamped an exported like may be ahead of this node's. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofSeconds(1);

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
                fields.optional("reaction", Fields::name),
                fields.optional("owner", Fields::user),
                likedAt);
    }

    static Write unlike(Fields fields) {
        return new Write.Unlike(fields.resource(), fields.user("user"));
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
                case "owner" -> owner(fields);
                case "disown" -> Write.SetAttributes.ofOwner(fields.resource(), null);
                case "profile" -> profile(fields);
                default -> throw Problem.invalid("op must be one of like, unlike, owner, disown, profile");
            });
        } catch (Problem problem) {
            return new Write.Refused(problem);
        }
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
