package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.vertx.core.json.Json;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record Profile(String name, @Nullable String avatarUrl) {
    private static final int NAME_BYTES = 255;
    private static final int URL_BYTES = 2048;
    private static final Pattern WEB_URL = Pattern.compile("(?i)https?://[^\\s/?#]\\S*");

    static Profile from(Fields fields) {
        String name = Rules.text("name", fields.text("name"), NAME_BYTES);
        String url = fields.has("avatarUrl") ? Rules.text("avatarUrl", fields.text("avatarUrl"), URL_BYTES) : null;
        if (url != null && !WEB_URL.matcher(url).matches()) {
            throw Problem.invalid("avatarUrl must be an http or https URL");
        }
        return new Profile(name, url);
    }

    /** See {@link Resource#profileOf}. */
    public static @Nullable Profile in(Tally tally) {
        return decode(tally.owner());
    }

    public static @Nullable Profile decode(@Nullable String json) {
        return json == null ? null : Json.decodeValue(json, Profile.class);
    }

    public String encode() {
        return Json.encode(this);
    }
}
