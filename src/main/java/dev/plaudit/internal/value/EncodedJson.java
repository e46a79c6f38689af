package dev.plaudit.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import io.vertx.core.buffer.Buffer;

/** An answer that is JSON already. REST sends its bytes as they are, and Jackson writes them into any larger value. */
public record EncodedJson(Buffer bytes) {
    @JsonValue
    @JsonRawValue
    @Override
    public String toString() {
        return bytes.toString(UTF_8);
    }
}
