package dev.plaudit.internal.http.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.plaudit.model.Problem;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.util.Map;

/** Parses a body or a frame as strict JSON, whatever its Content-Type. */
public final class JsonBodies {
    public static final int MAX_BYTES = 1 << 20;

    private static final ObjectReader STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .readerForMapOf(Object.class);

    private JsonBodies() {}

    /** Jackson's own message can quote the text, which may hold a token, so only its position is passed on. */
    public static Map<String, Object> parse(String what, byte[] json) {
        String where = "";
        try {
            // Jackson takes overlong encodings, which would give one id two spellings.
            Map<String, Object> object =
                    ByteBufUtil.isText(Unpooled.wrappedBuffer(json), UTF_8) ? STRICT.readValue(json) : null;
            if (object != null) {
                return object;
            }
        } catch (IOException malformed) {
            JsonLocation at = malformed instanceof JacksonException jackson ? jackson.getLocation() : null;
            where = at == null ? "" : ": see line " + at.getLineNr() + ", column " + at.getColumnNr();
        }
        throw Problem.invalid(what + " must be one JSON object in UTF-8, with no name twice" + where);
    }
}
