package dev.plaudit.internal.value.write;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * What a merge has taken from its source and not yet given to its target. The two may be on different servers, so it is
 * kept in MySQL in between: every snapshot shows a like in exactly one of the three places.
 *
 * @param merge a random number, which tells apart two merges into one target
 */
public record Transfer(Resource target, String user, long merge, Contents contents) {
    /** In place of a user, for the resource's attributes. No user can have this id. */
    public static final String OF_ATTRIBUTES = ".";

    /**
     * Its JSON is part of the stored format.
     *
     * @param stamp 0 for none
     */
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public record Contents(
            @Nullable Stance like,
            @Nullable Stance hidden,
            long stamp,
            @Nullable String owner,
            @Nullable Attributes attributes) {
        public static Contents decode(String json) {
            return Json.decodeValue(json, Contents.class);
        }

        public String encode() {
            return Json.encode(this);
        }
    }
}
