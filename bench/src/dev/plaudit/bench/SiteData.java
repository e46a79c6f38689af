package dev.plaudit.bench;

import dev.plaudit.testing.http.Tokens;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** What the {@code site} workload needs beforehand: resources with owners and parents, and a token for each user. */
final class SiteData {
    /** As in load.lua. */
    private static final int RESOURCES = 100_000;

    private static final Path TOKENS = Path.of("target", "bench", "tokens.txt");
    private static final int USERS = 200_000;
    private static final int AUTHORS = 5_000;
    private static final int CHILDREN_PER_PARENT = 50;
    private static final int OPS_PER_BATCH = 1_000;

    private SiteData() {}

    static void prepare(BenchServer plaudit) throws IOException {
        for (String type : List.of("thread", "reply")) {
            for (int first = 1; first <= RESOURCES; first += OPS_PER_BATCH) {
                plaudit.api()
                        .batch(IntStream.range(first, first + OPS_PER_BATCH)
                                .mapToObj(id -> JsonObject.of(
                                        "op",
                                        "set",
                                        "type",
                                        type,
                                        "id",
                                        id,
                                        "owner",
                                        "author" + id % AUTHORS,
                                        "parent",
                                        "p" + id / CHILDREN_PER_PARENT))
                                .toList());
            }
        }
        Files.createDirectories(TOKENS.getParent());
        Files.write(
                TOKENS,
                IntStream.rangeClosed(1, USERS)
                        .mapToObj(user -> Tokens.of("u" + user))
                        .toList());
    }
}
