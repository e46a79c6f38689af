package dev.plaudit.internal.http.json;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.util.Map;

/** Reads what callers send as JSON, whatever they call it. */
public final class JsonBodies {
    public static final int MAX_BYTES = 1 << 20;

    private static final ObjectReader STRICT = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .readerForMapOf(Object.class);

    private JsonBodies() {}

    public static boolean hasOne(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        return length == null ? request.headers().contains(HttpHeaders.TRANSFER_ENCODING) : !length.equals("0");
    }

    /** The rest of one that is too large is read and dropped, so that the client gets as far as the answer. */
    public static Future<Map<String, Object>> read(HttpServerRequest request) {
        Promise<Buffer> whole = Promise.promise();
        Buffer body = Buffer.buffer();
        request.handler(chunk -> {
                    if (body.length() + chunk.length() > MAX_BYTES) {
                        whole.tryFail(new Problem(Problem.Kind.TOO_LARGE, "the body must be at most 1 MiB"));
                    } else if (!whole.future().isComplete()) {
                        body.appendBuffer(chunk);
                    }
                })
                .exceptionHandler(broken -> whole.tryFail(Problem.invalid("the body was cut short")))
                .endHandler(end -> whole.tryComplete(body))
                .resume();
        return whole.future().map(bytes -> bytes.length() == 0 ? Map.of() : parse("the body", bytes.getBytes()));
    }

    /** Jackson's own words can quote the text, which may hold a token. */
    public static Map<String, Object> parse(String what, byte[] json) {
        String where = "";
        try {
            Map<String, Object> object = STRICT.readValue(json);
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
