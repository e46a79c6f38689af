package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.DryRun.dryRun;
import static dev.plaudit.internal.tools.cli.DryRun.ops;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import io.vertx.core.json.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How files are read, as {@code import --dry-run} shows it. No service is running. */
class DryRunTest {
    private static final String CSV = """
            user_id,article_id,created_at
            Zoë,42,2024-01-31 13:45:00
            007,a b,2024-02-01 09:05:00
            """;
    private static final String JSON_LINES = """
            {"user": "Zoë", "resource": 42, "likedAt": "2024-01-31T14:45:00+01:00"}
            {"user": "007", "resource": "a b", "likedAt": 1706778300, "owner": null}
            """;
    private static final List<JsonObject> LIKES = List.of(
            like("42", "Zoë").put("likedAt", "2024-01-31T13:45:00.000000Z"),
            like("a b", "007").put("likedAt", "2024-02-01T09:05:00.000000Z"));

    static Stream<Named<String>> savedForms() {
        return Stream.of(
                named("plain", CSV),
                named("a byte-order mark", "\uFEFF" + CSV),
                named("Windows line ends", CSV.replace("\n", "\r\n")),
                named("old Mac line ends", CSV.replace('\n', '\r')),
                named("no last line end", CSV.strip()),
                named("semicolons", CSV.replace(',', ';')),
                named("tabs", CSV.replace(',', '\t')),
                named("Excel's separator hint", "sep=;\n" + CSV.replace(',', ';')),
                named("a title", "Likes of January,,\n,,\n" + CSV),
                named("empty rows", "\n" + CSV.replace("\n", "\n\n,,\n")),
                named("empty columns", CSV.replace("\n", ",,\n")),
                named("quotes", CSV.replaceAll("[^,\n]+", "\"$0\"")),
                named("spaces after commas", CSV.replace(",", ", ")),
                named("names as labels", CSV.replace("user_id,article_id,created_at", "User ID,ArticleId,Created At")),
                named(
                        "a note over two lines",
                        CSV.replace("_at\n", "_at,note\n").replace("00\n", "00,\"a,\n\"\"b\"\"\"\n")),
                named("JSON Lines", JSON_LINES),
                named("an array on one line", "\uFEFF[" + JSON_LINES.strip().replace("\n", ",") + "]"),
                named(
                        "an indented array",
                        "[\r\n" + JSON_LINES.replace("}", "\r\n},").replace("{", "{\r\n") + "]"),
                named("two arrays", JSON_LINES.replace("{", "[{").replace("}", "}]")),
                named("indented objects", JSON_LINES.replaceAll("[{,]", "$0\n  ")),
                named("JSON Lines from Windows", "\uFEFF" + JSON_LINES.replace("\n", "\r\n\r\n")));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void howAFileWasSavedMakesNoDifference(String file) {
        assertThat(ops(dryRun(file).expect(0))).isEqualTo(LIKES);
    }

    @Test
    void gzipIsUnpackedEvenIfTwoFilesWereJoined(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("likes.csv.gz"), gzip(CSV.substring(0, 40), CSV.substring(40)));

        assertThat(ops(CommandResult.of("import", file.toString(), "--type=post", "--dry-run")
                        .expect(0)))
                .isEqualTo(LIKES);
    }

    @Test
    void gzipThatIsCutShortDoesNotPassForTheWholeFile() throws IOException {
        byte[] whole = gzip(CSV);

        assertThat(dryRun(Arrays.copyOf(whole, whole.length - 12)).expect(2).err())
                .contains("cut short");
    }

    @Test
    void anotherEncodingIsReadOnceItIsNamedAndNeverGuessed() {
        assertThat(dryRun(CSV.getBytes(ISO_8859_1)).expect(2).err())
                .contains("line 2 is not valid UTF-8")
                .contains("--encoding");
        assertThat(ops(dryRun(CSV.getBytes(ISO_8859_1), "--encoding=windows-1252")))
                .isEqualTo(LIKES);
        assertThat(ops(dryRun(CSV.getBytes(UTF_16), "--encoding=UTF-16"))).isEqualTo(LIKES);
    }

    @Test
    void itSaysHowTheColumnsWereUnderstood() {
        assertThat(dryRun("id,Post ID,user_id\n1,42,7\n").expect(0).out())
                .contains("resource <- \"Post ID\", user <- \"user_id\"; ignored: \"id\"")
                .contains("1 row with no likedAt")
                .contains("nothing was sent");
    }

    @Test
    void aRowNumberIsNeverTakenForTheResource() {
        assertThat(dryRun("id,user_id,story\n1,7,42\n").expect(2).err())
                .contains("\"id\", \"user_id\", \"story\"", "--column resource=NAME");
    }

    @Test
    void aMappedColumnServesNoOtherField() {
        assertThat(ops(dryRun("user_id,owner_id\n7,42\n", "--column=resource=owner_id")))
                .containsExactly(like("42", "7"));
    }

    @Test
    void twoColumnsForOneFieldNeedAChoice() {
        String file = "user,post_id,item_id\n7,42,43\n";

        assertThat(dryRun(file).expect(2).err()).contains("could be any of the columns \"post_id\", \"item_id\"");
        assertThat(ops(dryRun(file, "--column=resource=item_id"))).containsExactly(like("43", "7"));
    }

    @Test
    void eachBadRowCostsOnlyItsOwnLine() {
        CommandResult result = dryRun("""
                user,resource,timestamp
                ,1,
                a,..,
                a,1,31/01/2024
                a,1
                a,1,,extra
                1.23457E+17,1,
                NULL,1,
                "a,1,
                good,1,
                """).expect(1);

        assertThat(ops(result)).containsExactly(like("1", "good"));
        assertThat(result.out()).contains("9 rows read, 8 bad rows");
        assertThat(result.err())
                .contains(
                        "line 2: user is empty",
                        "line 3: resource must not be . or ..",
                        "line 4: likedAt \"31/01/2024\" is in a form where day and month can swap",
                        "line 5: the header has 3 cells, and this row 2",
                        "line 6: the header has 3 cells, and this row 4",
                        "line 7: user \"1.23457E+17\" looks like a number that a spreadsheet rewrote",
                        "line 8: user is empty",
                        "line 9: has a quote that is not closed");
    }

    @Test
    void jsonIdsKeepEveryDigitAndNothingElseBecomesAnId() {
        CommandResult result = dryRun("""
                {"user": 123456789012345678901234567890, "resource": 1}
                {"user": 2.5, "resource": 1}
                {"user": "a", "resource":
                {"user": "a", "profile": {"name": "A", "avatarUrl": "javascript:run()"}}
                """).expect(1);

        assertThat(ops(result)).containsExactly(like("1", "123456789012345678901234567890"));
        assertThat(result.err())
                .contains("line 2: user \"2.5\" is neither", "line 3: is not valid JSON", "line 4: avatarUrl must be");
    }

    @Test
    void verbatimKeepsWhatLooksLikeDamage() {
        assertThat(ops(dryRun("user,resource\nNULL, 1.0\n", "--verbatim"))).containsExactly(like(" 1.0", "NULL"));
    }

    @Test
    void aBadValueCannotMoveTheCursorOrForgeALine() {
        assertThat(dryRun("user,resource\n\"a\u001b[2J\nb\",1\n").expect(1).err())
                .hasLineCount(1)
                .doesNotContain("\u001b");
    }

    @Test
    void badRowsPastTheFirstHundredAreOnlyCountedUnlessAskedFor() {
        String file = "user,resource\n" + "a,\n".repeat(150);

        assertThat(dryRun(file).expect(1).err()).hasLineCount(101).contains("--all-errors");
        assertThat(dryRun(file, "--all-errors").err()).hasLineCount(150);
    }

    @Test
    void aFileThatIsNotTextOrHasNoRowsIsRefused() {
        assertThat(dryRun("PK\3\4\u00ff".getBytes(ISO_8859_1)).expect(2).err()).contains("Excel workbook");
        assertThat(dryRun("x".repeat(3_000_000)).expect(2).err())
                .contains("line 1: a row has over 2,000,000 characters");
    }

    @Test
    void theProgressBarStaysOffStandardOutput() {
        CommandResult result = dryRun(CSV, "--progress").expect(0);

        assertThat(result.err()).contains("Reading", "rows");
        assertThat(result.out()).isEqualTo(dryRun(CSV, "--no-progress").out());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            import                                                   | either a FILE
            import no-such-file.csv                                  | no-such-file.csv
            import - --type=Post                                     | --type must match
            import - --column=story=id                               | none of the fields
            import - --time-format=bb                                | --time-format must be
            import - --query=SELECT                                  | need --from
            import mysql://me:hunter2@127.0.0.1/app                  | goes after --from
            import --from=mysql://me:hunter2@127.0.0.1/app           | takes --query
            import --from=mysql://me:hunter2^@127.0.0.1/app          | percent-encoded
            import --from=redis://:hunter2@127.0.0.1 --pattern=likes | must have one *
            """)
    void aWrongOptionIsExplainedWithNoPassword(String command, String explanation) {
        assertThat(CommandResult.of((command + " --dry-run").split(" "))
                        .expect(2)
                        .err())
                .contains(explanation)
                .doesNotContain("hunter2");
    }

    private static JsonObject like(String id, String user) {
        return JsonObject.of("op", "like", "type", "post", "id", id, "user", user);
    }

    private static byte[] gzip(String... parts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String part : parts) {
            try (OutputStream member = new GZIPOutputStream(bytes)) {
                member.write(part.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ",chosen,parent,base,locked,hidden,block"})
    void theCsvExportsOfEarlierReleasesStillLoad(String laterColumns) {
        String file = "type,resource,user,reaction,likedAt,owner,profileName,profileAvatarUrl" + laterColumns + "\n"
                + "post,7,,,,'=bob,,%1$s\npost,7,ann,like,2024-01-31T13:45:00.000000Z,,,%1$s\n"
                        .formatted(laterColumns.replaceAll("\\w", ""));

        assertThat(DryRun.brief(dryRun(file)))
                .isEqualTo("set post 7 =bob; like post 7 ann like 2024-01-31T13:45:00.000000Z");
    }

    @Test
    void createdAtIsTheResourcesOnlyInPlauditsOwnLines() {
        assertThat(DryRun.brief(dryRun("""
            {"type":"post","resource":"7","scope":"club","createdAt":"2099-01-01"}
            {"type":"post","resource":"7","user":"ann","createdAt":"2024-01-31"}
            """)))
                .isEqualTo("set post 7 club 2099-01-01T00:00:00.000000Z; like post 7 ann 2024-01-31T00:00:00.000000Z");
    }
}
