package dev.plaudit.internal.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.TestService;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the code blocks of the pages on moving and on the log in a real shell, in a folder whose {@code ./plaudit} starts the classes under test. */
final class ManualShell {
    private static final Pattern BLOCK = Pattern.compile("(?s)```\\w+\n(.*?)```");

    /** What a reader's shell would still know from earlier blocks: variables and one-line functions. */
    private static final Pattern DEFINITION = Pattern.compile("[A-Z]+='.*'|\\w+\\(\\) \\{.*}");

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final StringBuilder definitions = new StringBuilder();

    ManualShell(Path folder) throws IOException {
        this.folder = folder;
        Path launcher = Files.writeString(
                folder.resolve("plaudit"),
                "#!/bin/sh\nexec \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC " + Main.class.getName()
                        + " \"$@\"\n");
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        set("JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString());
        set(
                "CLASSPATH",
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toAbsolutePath().toString())
                        .collect(Collectors.joining(File.pathSeparator)));
    }

    /** @param number counts the blocks under that heading from 0 */
    static String block(String heading, int number) throws IOException {
        String page = Files.readString(Path.of("docs/moving.md")) + Files.readString(Path.of("docs/log.md"));
        assertThat(page).containsOnlyOnce("# " + heading + "\n");
        String section = page.split("# " + Pattern.quote(heading) + "\n", 2)[1].split("\n##", 2)[0];
        return BLOCK.matcher(section).results().toList().get(number).group(1);
    }

    void set(String variable, String value) {
        environment.put(variable, value);
    }

    void pointAt(TestService service) {
        set("PLAUDIT_URL", service.url());
        set("PLAUDIT_KEY", service.api().token());
    }

    /** The status is that of the block's last command. */
    CommandResult run(String heading, int number) throws IOException, InterruptedException {
        String block = block(heading, number);
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", definitions + block)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        shell.environment().putAll(environment);
        int status = shell.start().waitFor();
        block.lines()
                .filter(DEFINITION.asMatchPredicate())
                .forEach(line -> definitions.append(line).append('\n'));
        return new CommandResult(status, read("out"), read("err"));
    }

    String read(String file) throws IOException {
        return Files.readString(folder.resolve(file));
    }
}
