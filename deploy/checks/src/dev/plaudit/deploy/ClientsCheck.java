package dev.plaudit.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Programs;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generates a client from the served OpenAPI file, and runs the same short program through each. */
class ClientsCheck {
    private static final Path GENERATOR =
            Path.of("target/kit/openapi-generator-cli.jar").toAbsolutePath();
    private static final Path PROGRAMS = Path.of("deploy/checks/clients").toAbsolutePath();
    private static final String EXPECTED = """
            like: 1 true
            batch: 2 3 invalid_request
            feed: a/b ü=3 none=0
            walk: cy bob ann
            lookup: 3
            warm: 1
            error: 400 invalid_request
            """;

    @AutoClose
    private final TestService service = TestService.start(Tokens.settings(""));

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"okhttp-gson", "native"})
    void java(String library) throws IOException {
        generate("java", "--library=" + library);
        Files.copy(PROGRAMS.resolve("Tour.java"), folder.resolve("src/main/java/Tour.java"));
        Files.copy(PROGRAMS.resolve(library + "/Login.java"), folder.resolve("src/main/java/Login.java"));
        Programs.run(
                folder,
                "mvn",
                "-B",
                "-q",
                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                "-Dmdep.outputFile=classpath");
        String classpath = Files.readString(folder.resolve("classpath"));
        try (Stream<Path> files = Files.walk(folder.resolve("src/main/java"))) {
            Files.write(
                    folder.resolve("sources"),
                    files.map(Path::toString)
                            .filter(name -> name.endsWith(".java"))
                            .toList());
        }
        Programs.run(
                folder, Programs.ofJdk("javac"), "-encoding", "UTF-8", "-cp", classpath, "-d", "classes", "@sources");

        assertThat(tour(Programs.ofJdk("java"), "-Dfile.encoding=UTF-8", "-cp", "classes:" + classpath, "Tour"))
                .isEqualTo(EXPECTED);
    }

    @Test
    void python() throws IOException {
        generate("python");
        Files.copy(PROGRAMS.resolve("tour.py"), folder.resolve("tour.py"));

        assertThat(tour(System.getProperty("kit.python", "python3"), "-X", "utf8", "tour.py"))
                .isEqualTo(EXPECTED);
    }

    @Test
    void typescript() throws IOException {
        generate("typescript-fetch");
        Files.copy(PROGRAMS.resolve("tour.ts"), folder.resolve("tour.ts"));
        Path modules = Path.of("node_modules").toAbsolutePath();
        Programs.run(
                folder,
                modules.resolve(".bin/tsc"),
                "--strict",
                "--module",
                "nodenext",
                "--target",
                "es2022",
                "--typeRoots",
                modules.resolve("@types"),
                "--types",
                "node",
                "--outDir",
                "out",
                "tour.ts");

        assertThat(tour("node", "out/tour.js")).isEqualTo(EXPECTED);
    }

    private void generate(String language, String... options) {
        Stream<Object> command = Stream.of(
                Programs.ofJdk("java"),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                GENERATOR,
                "generate",
                "-i",
                service.url() + "/openapi.json",
                "-g",
                language);
        Programs.run(folder, Stream.concat(command, Stream.of(options)).toArray());
    }

    private String tour(Object... command) {
        return Programs.run(folder, Map.of("PLAUDIT_URL", service.url(), "PLAUDIT_KEY", Tokens.API_KEY), command);
    }
}
