package dev.plaudit.internal.http.log;

import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** The id by which a caller and an operator find the same request. The answer's header is where it is kept. */
public final class RequestIds {
    public static final String HEADER = "X-Request-Id";

    private static final CharSequence ENCODED_HEADER = HttpHeaders.createOptimized(HEADER);

    /** Nothing that a log or a header would have to escape. */
    private static final Pattern ACCEPTED = Pattern.compile("[\\w.:=+/@-]{1,128}");

    private RequestIds() {}

    /** Takes the caller's id, or makes one if it sent none that will do. */
    public static void assign(HttpServerRequest request) {
        String sent = request.getHeader(ENCODED_HEADER);
        String id = sent != null && ACCEPTED.matcher(sent).matches()
                ? sent
                : HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        request.response().putHeader(ENCODED_HEADER, id);
    }

    public static String of(HttpServerResponse response) {
        return response.headers().get(ENCODED_HEADER);
    }
}
