package dev.plaudit.internal.auth;

import static dev.plaudit.testing.Client.op;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.LiveClient;
import dev.plaudit.testing.http.SampleRequest;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks all that one caller can ask about some resources and users, on every route and on a socket, and keeps what it is told. */
final class EveryQuestion {
    private static final Map<String, String> QUERIES =
            Map.of("feed", "id={id}", "series", "from={today}", "userSeries", "from={today}");

    /** Each is tried on the routes that have its option. */
    private static final List<String> OPTIONS = List.of(
            "fresh=false",
            "viewer={user}",
            "reaction=up",
            "reaction=down",
            "owner={user}",
            "parent=shared",
            "window=all",
            "since={today}");

    private final TestService service;
    private final Client client;
    private final List<String> users;
    private final StringBuilder told = new StringBuilder();
    private final Set<String> fields = new TreeSet<>();

    /** @param users the caller's own id first */
    EveryQuestion(TestService service, @Nullable String token, List<String> users, List<Resource> resources) {
        this.service = service;
        this.client = service.api().as(token);
        this.users = users;
        List<SampleRequest> routes = SampleRequest.ofEveryRoute().stream()
                .filter(sample -> sample.route().path().matches("/v1/(?!guests).*"))
                .sorted(Comparator.comparing(sample -> !sample.method().equals("GET")))
                .toList();
        routes.forEach(sample -> askRoute(sample, resources));
        resources.forEach(this::lookUp);
        writeInABatchAndOnASocket(resources);
    }

    /** With cursors decoded, and without the ids that a request itself named. */
    String told() {
        return told.toString();
    }

    Set<String> fields() {
        return fields;
    }

    private void askRoute(SampleRequest sample, List<Resource> resources) {
        Set<String> options = sample.route().options();
        String query =
                "?" + QUERIES.getOrDefault(sample.route().name(), "") + (options.contains("cursor") ? "&limit=1" : "");
        Stream<String> variants = OPTIONS.stream().filter(option -> options.contains(option.split("=", 2)[0]));
        Set<String> urls = new LinkedHashSet<>();
        Stream.concat(Stream.of(""), variants)
                .forEach(option -> resources.forEach(resource ->
                        users.forEach(user -> urls.add((sample.route().path() + query + "&" + option)
                                .replace("{type}", resource.type())
                                .replace("{id}", resource.id())
                                .replace("{user}", user)
                                .replace("{reaction}", "up")
                                .replace("{name}", "sample")
                                .replace("{today}", Moment.now().startOfDay().toString())))));
        for (String url : urls) {
            JsonObject page = client.call(
                            sample.method(), url, sample.method().equals("PUT") ? null : sample.body("sample"))
                    .json();
            hear(url, page);
            while (page.getString("next") != null) {
                hear(
                        url,
                        JsonObject.of(
                                "next", new String(Base64.getUrlDecoder().decode(page.getString("next")), UTF_8)));
                page = client.call("GET", url + "&cursor=" + page.getString("next"))
                        .json();
                hear(url, page);
            }
        }
    }

    /** Friends are named in the question, so here only the resource's id is left out of what is kept. */
    private void lookUp(Resource resource) {
        for (JsonObject likers : Arrays.asList(null, JsonObject.of("limit", 100), JsonObject.of("among", users))) {
            for (boolean fresh : List.of(true, false)) {
                JsonObject body = JsonObject.of("resources", List.of(resource), "likers", likers);
                hear(
                        resource.id(),
                        client.call("POST", "/v1/lookup?fresh=" + fresh, body).json());
            }
        }
    }

    private void writeInABatchAndOnASocket(List<Resource> resources) {
        for (Resource resource : resources) {
            List<JsonObject> ops = List.of(
                    op("like", resource.type(), resource.id(), users.get(0)),
                    op("unlike", resource.type(), resource.id(), users.get(0)),
                    op("unlike", resource.type(), resource.id(), users.get(1)),
                    JsonObject.of("op", "set", "type", resource.type(), "id", resource.id()));
            hear(
                    resource.id(),
                    client.call("POST", "/v1/batch", JsonObject.of("ops", ops)).json());
            try (LiveClient socket =
                    client.token() == null ? new LiveClient(service) : new LiveClient(service, client.token())) {
                socket.send(LiveClient.subscribe(resource.type(), resource.id()));
                ops.forEach(socket::send);
                IntStream.rangeClosed(0, ops.size()).forEach(n -> socket.nextReply());
                socket.frames().forEach(frame -> hear(resource.id(), frame));
            }
        }
    }

    private void hear(String question, JsonObject answer) {
        assertThat(answer.encode()).as(question).doesNotContain("\"status\":5");
        Set<String> named = Set.copyOf(List.of(question.split("[/?&=]")));
        note(answer, named);
    }

    private void note(@Nullable Object value, Set<String> named) {
        if (value instanceof JsonObject object) {
            object.forEach(entry -> {
                fields.add(entry.getKey());
                told.append(entry.getKey()).append(' ');
                note(entry.getValue(), named);
            });
        } else if (value instanceof JsonArray items) {
            items.forEach(item -> note(item, named));
        } else {
            String.valueOf(value)
                    .lines()
                    .filter(part -> !named.contains(part))
                    .forEach(part -> told.append(part).append('\n'));
        }
    }
}
