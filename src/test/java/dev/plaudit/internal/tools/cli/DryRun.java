package dev.plaudit.internal.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.testing.Client;
import io.vertx.core.json.JsonObject;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shows how a file is read, with no service. Rows that name no type are posts. */
final class DryRun {
    private DryRun() {}

    static CommandResult dryRun(String file, String... options) {
        return dryRun(file.getBytes(UTF_8), options);
    }

    static CommandResult dryRun(byte[] file, String... options) {
        Stream<String> words = Stream.concat(Stream.of("import", "-", "--type=post", "--dry-run"), Stream.of(options));
        return CommandResult.piping(new ByteArrayInputStream(file), words.toArray(String[]::new));
    }

    static List<JsonObject> ops(CommandResult result) {
        return result.out()
                .lines()
                .filter(line -> line.startsWith("line ") && line.contains("{"))
                .map(line -> new JsonObject(line.substring(line.indexOf('{'))))
                .toList();
    }

    /** One field of each op, from a run that found no bad row. */
    static List<String> each(String field, CommandResult result) {
        return Client.strings(ops(result.expect(0)), field);
    }

    /** The values of each op. */
    static String brief(CommandResult result) {
        return ops(result.expect(0)).stream()
                .map(op -> op.getMap().values().stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; "));
    }
}
