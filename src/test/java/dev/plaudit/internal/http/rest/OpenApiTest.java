package dev.plaudit.internal.http.rest;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.model.Problem;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.SampleRequest;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.core.json.pointer.JsonPointer;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.OutputFormat;
import io.vertx.json.schema.OutputUnit;
import io.vertx.json.schema.Validator;
import io.vertx.junit5.VertxExtension;
import io.vertx.openapi.contract.OpenAPIContract;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the served OpenAPI document against the route table and against what the service really answers. */
class OpenApiTest {
    @AutoClose
    private static final TestService SERVICE =
            TestService.start(SampleRequest.WEBHOOK + Tokens.settings("") + "  film: {rating: true, maxAmount: 5}");

    private static final Client API = SERVICE.api();
    private static final JsonObject DOCUMENT = API.as(null).get("/openapi.json");

    static Stream<SampleRequest> samples() {
        return SampleRequest.ofEveryRoute().stream();
    }

    @Test
    @ExtendWith(VertxExtension.class)
    void itIsValidOpenApiAndHasExactlyTheRoutes(Vertx vertx) {
        // OpenAPI allows a relative server URL and any media type, but this library does not.
        JsonObject located = new JsonObject(DOCUMENT.encode().replace("problem+json", "json"))
                .put("servers", JsonArray.of(JsonObject.of("url", SERVICE.url())));
        assertThat(OpenAPIContract.from(vertx, located).await().operations())
                .map(operation -> operation.getHttpMethod() + " " + operation.getOpenAPIPath())
                .containsExactlyInAnyOrderElementsOf(
                        samples().map(SampleRequest::toString).toList());
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aRouteTakesTheOptionsThatItLists(SampleRequest sample) {
        assertThat(operation(sample).getJsonArray("parameters", new JsonArray()))
                .map(parameter -> resolve((JsonObject) parameter))
                .filteredOn(parameter -> parameter.getString("in").equals("query"))
                .map(parameter -> parameter.getString("name"))
                .containsExactlyInAnyOrderElementsOf(sample.route().options());
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aRouteAnswersAndRefusesAsDescribed(SampleRequest sample) {
        String user = sample.route().name();
        API.batch(List.of(
                op("like", "post", user, user, "owner", user),
                JsonObject.of("op", "profile", "user", user, "name", "Name", "avatarUrl", "https://example.com/a")));
        API.flush();

        Client.Reply reply = sample.send(API, user);
        assertThat(reply.status()).as(reply.text()).isEqualTo(user.equals("live") ? 400 : 200);
        assertDescribed(sample, reply);
        assertDescribed(sample, sample.send(API.as(null), user));
        assertDescribed(sample, sample.send(API.as(Tokens.of("stranger")), user));
        assertDescribed(sample, API.call(sample.method(), sample.url(user) + "?unknown=1", "{\"unknown\": 1}"));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aRouteHasABodyWhereItNeedsOneAndItsExampleFits(SampleRequest sample) {
        JsonObject body = at(operation(sample), "/requestBody/content/application~1json");
        if (sample.body("u") != null) {
            assertFits(body.getJsonObject("schema"), sample.body("u"));
        }
        if (body != null) {
            assertFits(body.getJsonObject("schema"), body.getJsonObject("example"));
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aRouteWorksWithItsExamplesAndDefaults(SampleRequest sample) {
        Client.Reply reply = sendAsGiven(sample);

        assertThat(reply.status())
                .as(reply.text())
                .isEqualTo(sample.route().name().equals("live") ? 400 : 200);
        assertThat(reply.text()).doesNotContain("\"error\":{\"status\"");
        assertDescribed(sample, reply);
    }

    @Test
    void everyExampleOfASchemaFitsIt() {
        JsonObject schemas = at(DOCUMENT, "/components/schemas");
        assertThat(schemas.fieldNames())
                .map(schemas::getJsonObject)
                .filteredOn(schema -> schema.containsKey("examples"))
                .isNotEmpty()
                .allSatisfy(schema -> schema.getJsonArray("examples").forEach(example -> assertFits(schema, example)));
    }

    @Test
    void theOptionalPartsOfAnswersAreDescribedToo() {
        JsonArray ops = JsonArray.of(
                op("like", "post", "full", "u", "owner", "o"),
                op("like", "post", "full", "u", "reaction", "love"),
                op("like", "post", "full", "v"),
                op("unlike", "post", "full", "v"),
                op("like", "post", "full", "v", "reaction", "unlisted"),
                JsonObject.of("op", "owner", "type", "post", "id", "full", "owner", "p"),
                JsonObject.of("op", "disown", "type", "post", "id", "full"),
                JsonObject.of("op", "profile", "user", "u", "name", "U"));
        assertDescribed(named("batch"), API.call("POST", "/v1/batch?durable=true", JsonObject.of("ops", ops)));
        assertDescribed(named("events"), API.call("GET", "/v1/events?id=full"));
        assertDescribed(named("lookup"), API.call("POST", "/v1/lookup", """
                {"resources": [{"type": "post", "id": "full"}], "viewer": "u", "likers": {"among": ["u"]}}"""));
    }

    @Test
    void aRatingsAverageIsDescribed() {
        assertDescribed(named("feed"), API.call("GET", "/v1/resources/film?id=unrated"));
        assertDescribed(
                named("addReaction"), API.call("PUT", "/v1/resources/film/1/likes/u/like", JsonObject.of("amount", 4)));
        assertDescribed(
                named("batch"),
                API.call("POST", "/v1/batch", JsonObject.of("ops", JsonArray.of(op("like", "film", "1", "v")))));
    }

    @ParameterizedTest
    @EnumSource
    void everyKindOfProblemIsListed(Problem.Kind kind) {
        assertFits(at(DOCUMENT, "/components/schemas/Problem"), new Problem(kind, "detail").toJson());
    }

    @ParameterizedTest
    @EnumSource
    void everyReasonIsListed(Problem.Reason reason) {
        assertFits(
                at(DOCUMENT, "/components/schemas/Problem"),
                Problem.forbidden("detail").because(reason).toJson());
    }

    private static void assertDescribed(SampleRequest sample, Client.Reply reply) {
        JsonObject response =
                resolve(at(operation(sample), reply.status() == 200 ? "/responses/200" : "/responses/default"));
        String type = reply.headers().firstValue("Content-Type").orElseThrow().split(";", -1)[0];
        assertThat(response.getJsonObject("content").fieldNames()).containsExactly(type);
        if (type.endsWith("json")) {
            assertFits(response.getJsonObject("content").getJsonObject(type).getJsonObject("schema"), reply.json());
        }
    }

    private static void assertFits(JsonObject schema, Object value) {
        JsonSchemaOptions options = new JsonSchemaOptions()
                .setDraft(Draft.DRAFT202012)
                .setBaseUri(SERVICE.url())
                .setOutputFormat(OutputFormat.Basic);
        JsonSchema whole = JsonSchema.of(schema.copy()
                .put("components", DOCUMENT.getJsonObject("components").copy()));
        OutputUnit result = Validator.create(whole, options).validate(value);
        assertThat(result.getValid()).as("%s: %s", value, result).isTrue();
        assertNamed(List.of(schema), value);
    }

    /** The schemas let answers grow, so a field that none of them names has to be looked for apart. */
    private static void assertNamed(List<JsonObject> schemas, Object value) {
        List<JsonObject> parts = schemas.stream().flatMap(OpenApiTest::parts).toList();
        if (value instanceof JsonArray items) {
            items.forEach(item -> assertNamed(within(parts, "/items"), item));
        } else if (value instanceof JsonObject object
                && parts.stream().noneMatch(part -> part.containsKey("additionalProperties"))) {
            for (String field : object.fieldNames()) {
                List<JsonObject> described = within(parts, "/properties/" + field);
                assertThat(described)
                        .as("the description of %s in %s", field, object)
                        .isNotEmpty();
                assertNamed(described, object.getValue(field));
            }
        }
    }

    private static Stream<JsonObject> parts(JsonObject reference) {
        JsonObject schema = resolve(reference);
        JsonArray others = schema.getJsonArray("allOf", schema.getJsonArray("anyOf", new JsonArray()));
        return Stream.concat(Stream.of(schema), others.stream().flatMap(other -> parts((JsonObject) other)));
    }

    private static List<JsonObject> within(List<JsonObject> schemas, String pointer) {
        return schemas.stream()
                .map(schema -> at(schema, pointer))
                .filter(Objects::nonNull)
                .toList();
    }

    private static SampleRequest named(String name) {
        return samples()
                .filter(sample -> sample.route().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static JsonObject operation(SampleRequest sample) {
        return DOCUMENT.getJsonObject("paths")
                .getJsonObject(sample.route().path())
                .getJsonObject(sample.method().toLowerCase(Locale.ROOT));
    }

    private static JsonObject resolve(JsonObject json) {
        return json.containsKey("$ref") ? at(DOCUMENT, json.getString("$ref").substring(1)) : json;
    }

    private static JsonObject at(JsonObject json, String pointer) {
        return (JsonObject) JsonPointer.from(pointer).queryJson(json);
    }

    /** What a form in /docs starts with: each parameter that has an example or a default, and the body's example. */
    private static Client.Reply sendAsGiven(SampleRequest sample) {
        JsonObject path =
                DOCUMENT.getJsonObject("paths").getJsonObject(sample.route().path());
        String url = sample.route().path();
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (JsonObject parameter : Stream.of(path, operation(sample))
                .flatMap(OpenApiTest::parameters)
                .toList()) {
            String name = parameter.getString("name");
            Object given = parameter.getValue(
                    "example", resolve(parameter.getJsonObject("schema")).getValue("default"));
            if (given == null) {
                assertThat(parameter.getBoolean("required", false))
                        .as("%s has no example", name)
                        .isFalse();
            } else if (parameter.getString("in").equals("path")) {
                url = url.replace("{" + name + "}", given.toString());
            } else {
                (given instanceof JsonArray list ? list : JsonArray.of(given))
                        .forEach(value -> query.add(name + "=" + value));
            }
        }
        return API.call(
                sample.method(), url + query, at(operation(sample), "/requestBody/content/application~1json/example"));
    }

    private static Stream<JsonObject> parameters(JsonObject holder) {
        return holder.getJsonArray("parameters", new JsonArray()).stream().map(each -> resolve((JsonObject) each));
    }
}
