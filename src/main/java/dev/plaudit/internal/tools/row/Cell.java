package dev.plaudit.internal.tools.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.vertx.core.json.jackson.DatabindCodec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** @param defect why the text cannot be trusted as an id; it may still be a good time, or in a column nobody reads */
public record Cell(String text, @Nullable String defect) {
    public static final Cell EMPTY = of("");

    public static Cell of(String text) {
        return new Cell(text, null);
    }

    public static Cell ofUtf8(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return new Cell(text, Arrays.equals(text.getBytes(UTF_8), bytes) ? null : "is binary, not UTF-8 text");
    }

    /** The text as a code or a flag, with each way to write a BIT or a boolean brought to one. */
    public String code() {
        return switch (text) {
            case "\0", "\\0", "0x00", "b'0'" -> "0";
            case "\1", "0x01", "b'1'" -> "1";
            case "TRUE", "True" -> "true";
            case "FALSE", "False" -> "false";
            default -> text;
        };
    }

    /** The JSON that the text holds, or a missing node. */
    public JsonNode json() {
        try {
            return DatabindCodec.mapper().readTree(text);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }
}
