package dev.plaudit.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs docs/recipes.md, with its date replaced by yesterday's. */
class RecipePageTest {
    private static final String PAGE = readPage();
    private static final Pattern REQUEST =
            Pattern.compile("(?:as ([\\w+]+) )?([A-Z]+) (\\S+)(?: (\\{.*?}))?(?: +→ (.*))?");

    @AutoClose
    private static final TestService SERVICE = TestService.start("auth: {apiKeys: [%s], jwtSecret: %s}%ntypes:%n%s"
            .formatted(
                    Tokens.API_KEY,
                    Tokens.SECRET,
                    blocks("yaml").collect(Collectors.joining()).replace("types:\n", "")));

    static Stream<String> recipes() {
        return blocks("http");
    }

    @ParameterizedTest
    @MethodSource("recipes")
    void answersAsThePageSays(String recipe) {
        recipe.lines().forEach(line -> {
            Matcher request = REQUEST.matcher(line);
            assertThat(request.matches()).as(line).isTrue();
            if (request.group(2).equals("GET")) {
                // Top lists and series trail.
                await().pollDelay(Duration.ZERO).untilAsserted(() -> send(request));
            } else {
                send(request);
            }
        });
    }

    private static void send(Matcher request) {
        Client client = request.group(1) == null ? SERVICE.api() : SERVICE.api().as(tokenOf(request.group(1)));
        Client.Reply reply = client.call(request.group(2), request.group(3), request.group(4));
        if (request.group(5) == null) {
            reply.ok();
        } else {
            JsonObject expected = new JsonObject(request.group(5));
            assertThat(shapedLike(expected, reply.json()))
                    .as("%s%n%s", request.group(), reply.text())
                    .isEqualTo(expected);
            if (expected.containsKey("reactions")) {
                assertThat(reply.json().getJsonObject("reactions").fieldNames())
                        .containsExactlyElementsOf(
                                expected.getJsonObject("reactions").fieldNames());
            }
        }
    }

    /** Of a user, with each scope after a plus. */
    private static String tokenOf(String caller) {
        String[] names = caller.split("\\+", -1);
        return Tokens.inScopes(names[0], Arrays.copyOfRange(names, 1, names.length));
    }

    /** The actual value, without the fields that the expected one leaves out. */
    private static Object shapedLike(Object expected, Object actual) {
        if (expected instanceof JsonObject wanted && actual instanceof JsonObject found) {
            JsonObject part = new JsonObject();
            wanted.fieldNames()
                    .forEach(name -> part.put(name, shapedLike(wanted.getValue(name), found.getValue(name))));
            return part;
        }
        if (expected instanceof JsonArray wanted
                && actual instanceof JsonArray found
                && wanted.size() == found.size()) {
            return new JsonArray(IntStream.range(0, wanted.size())
                    .mapToObj(i -> shapedLike(wanted.getValue(i), found.getValue(i)))
                    .toList());
        }
        return actual;
    }

    private static Stream<String> blocks(String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(PAGE)
                .results()
                .map(block -> block.group(1));
    }

    private static String readPage() {
        try {
            return Files.readString(Path.of("docs/recipes.md"))
                    .replace(
                            "2026-01-31",
                            LocalDate.now(ZoneOffset.UTC).minusDays(1).toString());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
