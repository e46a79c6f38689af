package dev.plaudit.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.vertx.core.json.Json;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record Profile(String name, @Nullable String avatarUrl) {

    public static @Nullable Profile decode(@Nullable String json) {
        return json == null ? null : Json.decodeValue(json, Profile.class);
    }

    public String encode() {
        return Json.encode(this);
    }
}
