package dev.plaudit.internal.tools.importer.upload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plaudit.internal.request.Action;
import dev.plaudit.internal.request.Fields;
import dev.plaudit.internal.tools.client.ImportOp;
import dev.plaudit.model.Answers;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.util.List;

/**
 * An export's hidden like or block, as POST /v1/admin/moderation takes it. It is checked as the service will check it, since
 * one bad item fails a whole request.
 *
 * @param list the field of the request that it belongs in
 */
public record ModerationItem(String list, String json) implements ImportOp {
    static final String HIDDEN = "hidden";
    static final String BLOCKS = "blocks";

    public static ModerationItem hiddenLike(Answers.Line like) {
        return checked(HIDDEN, Json.encode(like));
    }

    public static ModerationItem block(JsonNode block) {
        return checked(BLOCKS, block.isObject() ? block.toString() : "null");
    }

    private static ModerationItem checked(String list, String json) {
        Action.MODERATION.parse(Fields.of("the line", new JsonObject(body(list, List.of(json)))), System.nanoTime());
        return new ModerationItem(list, json);
    }

    @Override
    public String toJson() {
        return body(list, List.of(json));
    }

    static String body(String list, List<String> items) {
        return "{\"" + list + "\":[" + String.join(",", items) + "]}";
    }
}
