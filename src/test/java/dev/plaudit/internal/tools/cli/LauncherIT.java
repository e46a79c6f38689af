package dev.plaudit.internal.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of {@code ./plaudit} whose sources are older than its jar, so that it builds nothing. */
class LauncherIT {
    @Test
    void aCommandThatRunsOutOfMemoryExitsWithAStatusOfItsOwn(@TempDir Path folder) throws Exception {
        Path launcher = Files.copy(Path.of("plaudit"), folder.resolve("plaudit"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createFile(folder.resolve("pom.xml"));
        Files.createDirectories(folder.resolve("src/main"));
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("target")).resolve("plaudit.jar"),
                Path.of("target/plaudit.jar").toAbsolutePath());
        Path wideRow = Files.writeString(folder.resolve("likes.json"), "{\"a\":[" + "{},".repeat(600_000) + "{}]}");
        Path output = folder.resolve("output");
        ProcessBuilder command = new ProcessBuilder(launcher.toString(), "import", wideRow.toString(), "--dry-run")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().putAll(Map.of("JAVA_HOME", System.getProperty("java.home"), "JAVA_OPTS", "-Xmx24m"));

        assertThat(command.start().waitFor()).isEqualTo(3);
        assertThat(output).content().contains("OutOfMemoryError");
    }
}
