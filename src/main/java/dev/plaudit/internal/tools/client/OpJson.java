package dev.plaudit.internal.tools.client;

import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Resource;
import io.vertx.core.json.JsonObject;
import java.util.Objects;

/** Writes in the form that POST /v1/batch takes: the reverse of {@code WriteParser.inBatch}. */
public final class OpJson {
    private OpJson() {}

    public static JsonObject toJson(Write write) {
        JsonObject json = withNulls(write);
        json.getMap().values().removeIf(Objects::isNull);
        return json;
    }

    private static JsonObject withNulls(Write write) {
        if (write instanceof Write.Like like) {
            return on("like", like.resource())
                    .put("user", like.user())
                    .put("reaction", like.reaction())
                    .put("owner", like.owner())
                    .put("likedAt", Objects.toString(like.likedAt(), null));
        }
        if (write instanceof Write.Unlike unlike) {
            return on("unlike", unlike.resource()).put("user", unlike.user());
        }
        if (write instanceof Write.SetOwner set) {
            return on(set.owner() == null ? "disown" : "owner", set.resource()).put("owner", set.owner());
        }
        Write.SetProfile set = (Write.SetProfile) write;
        return JsonObject.of("op", "profile", "user", set.user())
                .put("name", set.profile().name())
                .put("avatarUrl", set.profile().avatarUrl());
    }

    private static JsonObject on(String op, Resource resource) {
        return JsonObject.of("op", op, "type", resource.type(), "id", resource.id());
    }
}
