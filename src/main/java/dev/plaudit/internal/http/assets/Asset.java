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
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletionStage;
import java.util.zip.GZIPOutputStream;

/**
 * A file for browsers, read from the jar and compressed once, when it is first asked for. Vert.x's static handler
 * would unpack it to disk, which a read-only container does not allow.
 */
record Asset(Buffer plain, Buffer gzipped, String etag) {

    private static final String HOME = "/dev/plaudit/web/";

    private static final Map<String, WebJarFile> LIBRARIES = Map.of(
            "assets/swagger-ui.css", new WebJarFile("org.webjars", "swagger-ui", "swagger-ui.css"),
            "assets/swagger-ui-bundle.js", new WebJarFile("org.webjars", "swagger-ui", "swagger-ui-bundle.js"),
            "assets/uplot.css", new WebJarFile("org.webjars.npm", "uplot", "dist/uPlot.min.css"),
            "assets/uplot.js", new WebJarFile("org.webjars.npm", "uplot", "dist/uPlot.iife.min.js"));

    private record WebJarFile(String group, String artifact, String file) {

        String path() throws IOException {
            String described = "/META-INF/maven/%s/%s/pom.properties".formatted(group, artifact);
            Properties pom = new Properties();
            pom.load(new StringReader(ClasspathResources.text(Asset.class, described)));
            return "/META-INF/resources/webjars/%s/%s/%s".formatted(artifact, pom.getProperty("version"), file);
        }
    }

    /** Holds only files that exist, so the jar bounds it. */
    private static final AsyncLoadingCache<String, Asset> LOADED =
            Caffeine.newBuilder().buildAsync(Asset::load);

    static boolean exists(String name) {
        return LIBRARIES.containsKey(name) || Asset.class.getResource(HOME + name) != null;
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
        WebJarFile library = LIBRARIES.get(name);
        return ClasspathResources.text(Asset.class, library == null ? HOME + name : library.path());
    }
}
