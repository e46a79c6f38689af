package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.CommandResult.at;
import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    private static final String SETTINGS = """
            types:
              odd: {reactions: [like, love]}
              rich: {anyReaction: true, reactions: [like, ❤️], perUser: 3, maxAmount: 9}
            """;
    private static final List<String> ODD_IDS = List.of(
            "=1+1",
            "+1",
            "-1",
            "@SUM(A1)",
            " =1",
            "＝1",
            "'=1",
            "'",
            "a;=1",
            "a,\"b\"",
            "a ",
            " ",
            "007",
            "7",
            "1.0",
            "1E+5",
            "NULL",
            "\\N",
            "a/b?c",
            "赞👍",
            "#1",
            "\\\\host");

    /** More than a page. */
    private static final int PLAIN_LIKES = 5_100;

    @AutoClose
    private static final TestService service = TestService.start(SETTINGS);

    @BeforeAll
    static void fill() {
        List<JsonObject> ops = new ArrayList<>();
        for (String id : ODD_IDS) {
            ops.add(op("like", "odd", id, id, "reaction", "love", "owner", id));
            ops.add(JsonObject.of("op", "profile", "user", id, "name", id, "avatarUrl", "https://example.com/a.png"));
        }
        ops.add(JsonObject.of("op", "owner", "type", "odd", "id", "unliked", "owner", "writer"));
        ops.add(JsonObject.of("op", "profile", "user", "writer", "name", "No Avatar"));
        IntStream.range(0, PLAIN_LIKES).forEach(n -> ops.add(op("like", "plain", "p" + n % 40, "u" + n)));
        for (String id : ODD_IDS) {
            for (String user : List.of("fan", "blocked", "hidden", "=hidden,\"too\"\\")) {
                ops.add(op("addReaction", "rich", id, user, "reaction", id, "amount", 9));
                ops.add(op("addReaction", "rich", id, user, "reaction", "❤"));
            }
            ops.add(JsonObject.of(
                            "op",
                            "set",
                            "type",
                            "rich",
                            "id",
                            id,
                            "parent",
                            id,
                            "base",
                            id.length() - 1,
                            "locked",
                            true)
                    .put("scope", id)
                    .put("trashed", id.length() % 2 == 0)
                    .put("createdAt", "2024-01-30T08:00:00.000001Z"));
        }
        ops.add(JsonObject.of("op", "set", "type", "rich", "id", "only a base", "base", 5));
        service.api().batch(ops);
        for (String user : List.of("blocked", "hidden", "=hidden,\"too\"\\", "a stranger")) {
            service.api()
                    .admin(
                            "PUT",
                            Client.path("/users/%s/block", user),
                            JsonObject.of("hide", user.contains("hidden")),
                            "hidden");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--csv=false", "--csv"})
    void anExportRebuildsAnotherService(String form) {
        try (TestService other = TestService.start(SETTINGS)) {
            String file = export(service, form);
            CommandResult.piping(file, at(other, "import", "-")).expect(0);
            int changes = other.api().events("").size();
            CommandResult.piping(file, at(other, "import", "-")).expect(0);

            assertThat(export(other))
                    .isEqualTo(export(service))
                    .contains("\"scope\":\"=1+1\"", "\"trashed\":true", "08:00:00.000001Z")
                    .hasLineCount(PLAIN_LIKES + 9 * ODD_IDS.size() + 7);
            assertThat(other.api().events("")).as("the log after a repeat").hasSize(changes);
            assertThat(CommandResult.piping(file, at(other, "import", "-", "--compare"))
                            .expect(0)
                            .out())
                    .isEmpty();
            assertThat(other.api()
                            .call("PUT", Client.likePath("plain", "p1", "a stranger"))
                            .status())
                    .isEqualTo(403);
            assertThat(other.api().admin("DELETE", "/users/hidden/block", null, "restored"))
                    .isEqualTo(ODD_IDS.size());
            assertThat(other.api().verify(false)).isEmpty();
        }
    }

    @Test
    void noCellOfTheCsvStartsAsAFormulaDoes() throws IOException {
        List<String[]> rows = new CsvMapper()
                .readerFor(String[].class)
                .with(CsvParser.Feature.WRAP_AS_ARRAY)
                .<String[]>readValues(export(service, "--csv"))
                .readAll();

        assertThat(rows.stream().flatMap(Stream::of))
                .contains("'=1+1", "007")
                .noneMatch(cell -> cell.matches("\\s*[-=+@＝].*"));
    }

    @Test
    void onlyStandingLikesHaveATimeAndLocksAndBlocksComeLast() {
        List<JsonObject> lines = export(service).lines().map(JsonObject::new).toList();

        assertThat(lines).filteredOn(line -> line.containsKey("likedAt")).hasSize(PLAIN_LIKES + 3 * ODD_IDS.size());
        assertThat(lines.stream().dropWhile(line -> !line.containsKey("locked")))
                .hasSize(ODD_IDS.size() + 4)
                .allMatch(line -> line.containsKey("locked") || line.containsKey("block"));
    }

    @Test
    void aTypeOrAUserNarrowsIt() {
        assertThat(export(service, "--type=plain")).hasLineCount(PLAIN_LIKES).doesNotContain("odd");
        assertThat(export(service, "--user=a/b?c").lines()).hasSize(3).allMatch(line -> line.contains("\"a/b?c\""));
    }

    @Test
    void aRefusedExportWritesNothing() {
        CommandResult result = CommandResult.of(at(service, "export", "--csv", "--type=No Type"))
                .expect(2);

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("type must match");
    }

    private static String export(TestService from, String... options) {
        String[] words = Stream.concat(Stream.of("export"), Stream.of(options)).toArray(String[]::new);
        return CommandResult.of(at(from, words)).expect(0).out();
    }
}
