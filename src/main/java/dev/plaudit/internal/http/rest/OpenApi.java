package dev.plaudit.internal.http.rest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.internal.runtime.ClasspathResources;
import io.vertx.core.Future;
import io.vertx.core.Vertx;

/** The REST contract. It is written as YAML, for people, and served as JSON. */
final class OpenApi {
    /** Read once, off the event loop, when it is first asked for. */
    private static final AsyncLoadingCache<String, JsonNode> LOADED =
            Caffeine.newBuilder().buildAsync(OpenApi::read);

    private OpenApi() {}

    static Future<JsonNode> document() {
        return Future.fromCompletionStage(LOADED.get("openapi.yaml"), Vertx.currentContext());
    }

    private static JsonNode read(String name) throws JsonProcessingException {
        return new YAMLMapper().readTree(ClasspathResources.text(OpenApi.class, name));
    }
}
