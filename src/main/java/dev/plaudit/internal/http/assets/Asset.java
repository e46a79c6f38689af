package dev.plaudit.internal.http.assets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plaudit.internal.runtime.ClasspathResources;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.util.Arrays;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.zip.GZIPOutputStream;

/**
 * A file for browsers, read from the jar and compressed once, when it is first asked for. Vert.x's static handler
 * would unpack it to disk, which a read-only container does not allow.
 */
record Asset(Buffer plain, Buffer gzipped, String etag) {

    private static final String HOME = "/dev/plaudit/web/";
    private static final Set<String> SWAGGER_UI = Set.of("assets/swagger-ui.css", "assets/swagger-ui-bundle.js");

    /** Holds only files that exist, so the jar bounds it. */
    private static final AsyncLoadingCache<String, Asset> LOADED =
            Caffeine.newBuilder().buildAsync(Asset::load);

    static boolean exists(String name) {
        return SWAGGER_UI.contains(name) || Asset.class.getResource(HOME + name) != null;
    }

    static CompletionStage<Asset> named(String name) {
        return LOADED.get(name);
    }

    private static Asset load(String name) throws IOException {
        byte[] plain = text(name).getBytes(UTF_8);
        ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzipped)) {
            out.write(plain);
        }
        String etag = "W/\"%x-%x\"".formatted(plain.length, Arrays.hashCode(plain));
        return new Asset(Buffer.buffer(plain), Buffer.buffer(gzipped.toByteArray()), etag);
    }

    private static String text(String name) throws IOException {

        return ClasspathResources.text(
                Asset.class, SWAGGER_UI.contains(name) ? name.replace("assets/", swaggerHome()) : HOME + name);
    }

    private static String swaggerHome() throws IOException {
        Properties webjar = new Properties();
        webjar.load(new StringReader(
                ClasspathResources.text(Asset.class, "/META-INF/maven/org.webjars/swagger-ui/pom.properties")));
        return "/META-INF/resources/webjars/swagger-ui/" + webjar.getProperty("version") + "/";
    }
}
