package dev.plaudit.internal.tools.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.plaudit.config.Secret;
import dev.plaudit.config.SettingsException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A REST client of the running service. Every request made here is idempotent, so it is retried during an outage. */
public final class ServiceClient {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<Integer> TEMPORARY = Set.of(429, 502, 503, 504);
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private static final int EXPORT_PAGE_SIZE = 5_000;
    private static final int MAX_KNOWN_TYPES = 1_000;
    private static final String LOG_END = "/v1/events?after=now&limit=1";

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final Map<String, ServedType> knownTypes = new ConcurrentHashMap<>();
    private final String url;
    private final String key;
    private final Duration retryFor;

    /** Until the service has answered once, no answer more likely means a wrong address than an outage. */
    private volatile boolean reached;

    /** @param key empty for a service that has none */
    public ServiceClient(String url, Secret key, Duration retryFor) {
        this.url = checked(url);
        this.key = key.reveal().strip();
        this.retryFor = retryFor;
        if (!this.key.matches("[ -~]*")) {
            throw new SettingsException("--key must be one line of ASCII");
        }
    }

    public static boolean isTemporary(int status) {
        return TEMPORARY.contains(status);
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** A query option to append, or nothing. */
    public static String option(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + encode(value);
    }

    public Backoff backoff() {
        return new Backoff(retryFor);
    }

    public Iterable<JsonNode> exportPages(@Nullable String type, @Nullable String user) {
        return freshPages("/v1/export?limit=" + EXPORT_PAGE_SIZE + option("type", type) + option("user", user));
    }

    public ServedType type(String name) {
        if (knownTypes.size() > MAX_KNOWN_TYPES) {
            knownTypes.clear();
        }
        // A key that may only write is told of declared types alone.
        return knownTypes.computeIfAbsent(
                name,
                unknown -> getIfAllowed("/v1/types/" + name, "reactions")
                        .map(type -> new ServedType(
                                type.path("reactions").path(0).asText(),
                                type.path("perUser").asInt() > 1,
                                type.path("lateWrites").asBoolean()))
                        .orElse(ServedType.UNDECLARED));
    }

    /** A cursor of the log that is past every change acknowledged so far. */
    public String logCursor() {
        return get(LOG_END, "next").path("next").asText();
    }

    /** Empty for a key that may write but not read. */
    public Optional<String> logCursorIfAllowed() {
        return getIfAllowed(LOG_END, "next").map(end -> end.path("next").asText());
    }

    /** Gives the changes from the cursor on, up to at least the last that was acknowledged before the call. */
    public void forEachChange(String cursor, Consumer<JsonNode> consumer) {
        // Asking for the end waits for a flush.
        logCursor();
        String after = cursor;
        for (boolean more = true; more; ) {
            JsonNode page = get("/v1/events?limit=1000" + option("after", after), "items");
            page.path("items").forEach(consumer);
            after = page.path("next").asText();
            more = page.path("more").asBoolean();
        }
    }

    /** The items of each page, fetched as they are needed. Each holds every change acknowledged before it. */
    public Iterable<JsonNode> freshPages(String path) {
        return () -> Stream.iterate(freshPage(path), Objects::nonNull, page -> pageAfter(path, page))
                .map(page -> page.path("items"))
                .iterator();
    }

    private @Nullable JsonNode pageAfter(String path, JsonNode page) {
        String cursor = page.path("next").textValue();
        return cursor == null ? null : freshPage(path + option("cursor", cursor));
    }

    private JsonNode freshPage(String path) {
        Backoff backoff = backoff();
        while (true) {
            JsonNode page = send(request(path).GET().build(), "items", backoff);
            if (page.path("fresh").asBoolean()) {
                return page;
            }
            backoff.pause("the service cannot give a fresh answer: MySQL is behind, or Redis is down");
        }
    }

    private JsonNode get(String path, String expected) {
        return send(request(path).GET().build(), expected, backoff());
    }

    private Optional<JsonNode> getIfAllowed(String path, String expected) {
        boolean forbidden = exchange(request(path).GET().build(), backoff()).statusCode() == 403;
        return forbidden ? Optional.empty() : Optional.of(get(path, expected));
    }

    /** @param expected a field of the answer, without which some other server's 200 could pass for success */
    public JsonNode post(String path, String body, String expected, Backoff backoff) {
        return send(
                request(path).POST(HttpRequest.BodyPublishers.ofString(body)).build(), expected, backoff);
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json");
        return key.isEmpty() ? request : request.header("Authorization", "Bearer " + key);
    }

    private JsonNode send(HttpRequest request, String expected, Backoff backoff) {
        while (true) {
            HttpResponse<byte[]> response = exchange(request, backoff);
            JsonNode answer = parse(response.body());
            int status = response.statusCode();
            if (status == 200 && answer.has(expected)) {
                return answer;
            }
            String cause = url + " answered " + status + ": "
                    + answer.path("detail").asText("not as Plaudit does; check --url")
                    + (status == 401 || status == 403 ? " (the key comes from --key or PLAUDIT_KEY)" : "");
            if (!isTemporary(status)) {
                throw new CommandException(cause);
            }
            backoff.pause(cause);
        }
    }

    private HttpResponse<byte[]> exchange(HttpRequest request, Backoff backoff) {
        while (true) {
            try {
                HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
                reached = true;
                return response;
            } catch (IOException failure) {
                String cause = "cannot reach " + url + ": "
                        + (failure instanceof ConnectException ? "no connection" : failure.getMessage());
                if (!reached) {
                    throw new CommandException(cause + "; start the service, or name it with --url");
                }
                backoff.pause(cause);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new CommandException("interrupted");
            }
        }
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }

    /** Errors quote the URL, so it may hold no login. */
    private static String checked(String url) {
        String rule = "--url must look like http://host:8080, with no login, ? or #";
        try {
            HttpRequest.newBuilder(URI.create(url));
        } catch (IllegalArgumentException malformed) {
            throw new SettingsException(rule);
        }
        if (url.matches(".*[@?#].*") || URI.create(url).getPort() > 65_535) {
            throw new SettingsException(rule);
        }
        return url.replaceFirst("/+$", "");
    }
}
