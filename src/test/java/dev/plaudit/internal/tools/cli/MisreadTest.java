package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.DryRun.brief;
import static dev.plaudit.internal.tools.cli.DryRun.dryRun;
import static dev.plaudit.internal.tools.cli.DryRun.each;
import static dev.plaudit.internal.tools.cli.DryRun.ops;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file is read right, or import stops and names the option to add. */
class MisreadTest {
    /** The file, what the stop must say, the options that answer it, and the ops that then follow. */
    static Stream<Arguments> stops() {
        return Stream.of(
                arguments(
                        withColumn("Stamped", "2011-11-30 00:00:00.000", "2012-03-04 00:00:00.000"),
                        "--column likedAt=Stamped",
                        "--column=likedAt=Stamped",
                        "like post 7 ann 2011-11-30T00:00:00.000000Z; like post 7 bob 2012-03-04T00:00:00.000000Z"),
                arguments(
                        withColumn("x", "1706708700", "1706708760"),
                        "--column likedAt=x",
                        "--ignore-column=x",
                        "like post 7 ann; like post 7 bob"),
                arguments(
                        withColumn("liked on", "31/01/2024", "01/02/2024"),
                        "--column likedAt='liked on'",
                        "--column=likedAt=",
                        "like post 7 ann; like post 7 bob"),
                arguments(
                        withColumn("status", "1", "0"), "--where status=VALUE", "--where=status=1", "like post 7 ann"),
                arguments(
                        withColumn("s", "active", "withdrawn"),
                        "--map-op",
                        "--column=op=s --map-op=active=like --map-op=withdrawn=unlike",
                        "like post 7 ann; unlike post 7 bob"),
                arguments(
                        withColumn("removed_at", "", "2024-01-31"),
                        "--column deleted=removed_at",
                        "--column=deleted=removed_at",
                        "like post 7 ann"),
                arguments(
                        withColumn("score", "1", "-1"),
                        "--column reaction=score",
                        "--column=reaction=score --map-reaction=1=up --map-reaction=-1=down",
                        "like post 7 ann up; like post 7 bob down"),
                arguments(
                        withColumn("x", "👍", "🎉"),
                        "a vote or a reaction",
                        "--column=reaction=x",
                        "like post 7 ann 👍; like post 7 bob 🎉"),
                arguments(
                        withColumn("claps", "3", "12"),
                        "--column amount=claps",
                        "--column=amount=claps",
                        "addReaction post 7 ann like 3; addReaction post 7 bob like 12"),
                arguments(
                        withColumn("likeable_type", "Post", "Comment"),
                        "--column type=likeable_type",
                        "--column=type=likeable_type --map-type=Post=post --map-type=Comment=comment",
                        "like post 7 ann; like comment 7 bob"),
                arguments(
                        withColumn("x", "App\\Models\\Post", "App\\Models\\Reply"),
                        "looks like a type",
                        "--where=x=App\\Models\\Reply",
                        "like post 7 bob"),
                arguments(
                        withColumn("type", "like", "love"),
                        "overrides --type post",
                        "--column=reaction=type",
                        "like post 7 ann like; like post 7 bob love"),
                arguments(
                        "-1001,7,a,21\n-1001,7,a,22\n",
                        "--no-header",
                        "--no-header --column=resource=2 --column=user=4",
                        "like post 7 21; like post 7 22"),
                arguments(
                        "intro,ann\nintro,bob\n",
                        "--no-header",
                        "--no-header --column=resource=1 --column=user=2",
                        "like post intro ann; like post intro bob"),
                arguments(
                        "21::7\n22::7\n",
                        "--separator ::",
                        "--separator=:: --no-header --column=user=1 --column=resource=2",
                        "like post 7 21; like post 7 22"),
                arguments("post_id\tuser_id\n7\tCORP\\\\cy\n", "--unescape", "--unescape", "like post 7 CORP\\cy"),
                arguments("post_id\tuser_id\n7\t\\\\host\n", "--no-unescape", "--no-unescape", "like post 7 \\\\host"),
                arguments(
                        "{\"post_id\":7,\"user_id\":\"CORP\\\\\\\\cy\"}",
                        "--unescape",
                        "--unescape",
                        "like post 7 CORP\\cy"),
                arguments(
                        "{\"post\":7,\"user\":\"ann\"}",
                        "--column resource=NAME",
                        "--column=resource=post",
                        "like post 7 ann"),
                arguments(
                        "url,claps\n/one,120\n",
                        "--column resource=NAME",
                        "--column=resource=url --column=base=claps",
                        "set post /one 120"));
    }

    @ParameterizedTest
    @MethodSource("stops")
    void aDoubtStopsItUntilAnOptionSettlesIt(String file, String advice, String options, String expected) {
        for (String saved : List.of(file, "\uFEFF" + file.replace("\n", "\r\n"))) {
            assertThat(dryRun(saved).expect(2).err()).contains(advice);
            assertThat(brief(dryRun(saved, options.split(" ")))).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        id           | 1                        | 0
        like_id      | 1706708700               | 1706708760
        _id          | 65ba4f00aaaaaaaaaaaaaa01 | 65ba4f00aaaaaaaaaaaaaa02
        title        | Post                     | Comment
        ip           | 192.0.2.1                | 192.0.2.77
        ip_address   | 1249763844               | 1249763845
        device_type  | phone                    | tablet
        state        | CA                       | NY
        like_count   | 1                        | 0
        status       | 1                        | 1
        VoteTypeId   | 5                        | 5
        amount       | 5                        | 12
        parent       | a                        | b
        base         | 10                       | 20
        at           | home                     | work
        chosen       | a                        | b
        """)
    void aHarmlessColumnStopsNobodyAndIsNotRead(String name, String first, String second) {
        CommandResult result = dryRun(withColumn(name, first, second));

        assertThat(brief(result)).isEqualTo("like post 7 ann; like post 7 bob");
        assertThat(result.out())
                .startsWith("Columns: resource <- \"post_id\", user <- \"user_id\"; ignored: \"" + name + "\"");
    }

    @Test
    void aSecondTimeDoesNotMatterOnceTheLikeHasOne() {
        assertThat(each("likedAt", dryRun("post_id,user_id,created_at,updated_at\n7,ann,2024-01-31,2024-02-01\n")))
                .containsExactly("2024-01-31T00:00:00.000000Z");
    }

    @Test
    void aValueThatFirstDiffersFarDownStillStopsIt() {
        assertThat(dryRun("post_id,user_id,status\n" + "7,ann,1\n".repeat(3_000) + "7,bob,0\n")
                        .expect(2)
                        .err())
                .contains("\"status\"");
    }

    @Test
    void aTypeOptionMayServeOnlySomeRows() {
        assertThat(each("type", dryRun(withColumn("type", "comment", "post")))).containsExactly("comment", "post");
        assertThat(each("type", dryRun(withColumn("type", "comment", ""), "--column=type=type")))
                .containsExactly("comment", "post");
    }

    @Test
    void conditionsOnOneColumnAreAlternativesAndOnSeveralAllApply() {
        String file = "post_id,user_id,status,lang\n7,ann,1,en\n7,bob,2,en\n7,cy,0,en\n7,dee,1,fr\n";

        assertThat(each("user", dryRun(file, "--where=status=1", "--where=status=2", "--where=lang=en")))
                .containsExactly("ann", "bob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--where=stauts=1", "--column=deleted=stauts"})
    void aMistypedColumnStopsIt(String option) {
        for (String file : List.of("post_id,user_id\n7,ann\n", "{\"post_id\": 7, \"user_id\": \"ann\"}\n{}")) {
            assertThat(dryRun(file, option).expect(2).err()).contains("\"stauts\"");
        }
    }

    @Test
    void parentsAloneAreNotLoadedWhileAColumnMayBeTheUsers() {
        String file = "resource,thread,uid\n7,t,ann\n";

        assertThat(dryRun(file, "--column=parent=thread").expect(2).err()).contains("--column user=NAME");
        assertThat(brief(dryRun(file, "--column=parent=thread", "--column=user=")))
                .isEqualTo("set post 7 t");
    }

    @Test
    void theColumnForAtStillServesItsOwnField() {
        assertThat(brief(dryRun(
                        withColumn("deleted_at", "", "2024-01-31"), "--column=at=deleted_at", "--deleted=unlike")))
                .isEqualTo("like post 7 ann; unlike post 7 bob 2024-01-31T00:00:00.000000Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "\0",
                "\\0",
                "false",
                "f",
                "NULL",
                "0000-00-00 00:00:00",
                "0001-01-01 00:00:00",
                "0001-01-01T00:00:00Z",
                "1970-01-01 00:00:00",
                "1970-01-01 08:00:00",
                "1969-12-31 16:00:00",
                "1/1/1970 0:00",
                "9999-12-31"
            })
    void aRowStandsIfItsFlagIsUnsetOrItsDateMeansNever(String flag) {
        assertThat(each("user", dryRun("post_id\tdeleted_at\tuser_id\n7\t" + flag + "\tann\n")))
                .containsExactly("ann");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "\1", "TRUE", "t", "4711", "1970-01-02", "2024-02-01 09:00:00", "1706708700"})
    void aRowIsDeletedByAnyOtherFlagOrDate(String flag) {
        assertThat(each("user", dryRun("post_id\tuser_id\tis_deleted\n7\tann\t" + flag + "\n7\tbob\t0\n")))
                .containsExactly("bob");
    }

    @Test
    void mongoexportsWrappersAreTakenOff() {
        assertThat(brief(dryRun("""
            {"_id":{"$oid":"65ba4f00aaaaaaaaaaaaaa01"},"userId":{"$oid":"65ba4f00bbbbbbbbbbbbbb01"},"postId":7,"createdAt":{"$date":"2024-01-31T13:45:00Z"}}
            {"userId":"bob","postId":{"$numberLong":"9007199254740993"},"createdAt":{"$date":{"$numberLong":"86400000"}},"deletedAt":{"$date":{"$numberLong":"-62135596800000"}}}
            """)))
                .isEqualTo(
                        "like post 7 65ba4f00bbbbbbbbbbbbbb01 2024-01-31T13:45:00.000000Z; like post 9007199254740993 bob 1970-01-02T00:00:00.000000Z");
    }

    @Test
    void commentsAmongJsonLinesArePassedOver() {
        assertThat(each("user", dryRun("""
            // Likes, one to a line
            {"resource": 7, "user": "ann"} // the first
            # and another
            {"resource": 7, "user": "bob"}
            """))).containsExactly("ann", "bob");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        -- Likes\\nCREATE TABLE `likes` (`user_id` int, `post_id` int); | a SQL dump; load it into a database, and read that with --from
        INSERT INTO likes VALUES (21,7),(22,7);                         | a SQL dump
        -- PostgreSQL database dump\\nSET statement_timeout = 0;         | a SQL dump
        window.YTD.like.part0 = [\\n{"like": {"tweetId": "7"}}]         | JavaScript
        // Likes\\nconst likes = [{user: "ann", resource: 7}];          | JavaScript
        -[ RECORD 1 ]---\\npost_id 7                                    | neither JSON nor a table
        """)
    void whatCannotBeReadIsCalledWhatItIs(String file, String name) {
        assertThat(dryRun(file.replace("\\n", "\n")).expect(2).err()).contains(name);
    }

    @Test
    void aNumberOutOfItsRangeIsABadRow() {
        CommandResult result = dryRun(
                "resource,user,n,b\n7,a,0,\n7,b,1.000,\n7,c,1,\"1,200\"\n7,d,1,1.200\n7,e,2,5.0\n",
                "--column=amount=n",
                "--column=base=b");

        assertThat(result.expect(1).err())
                .contains(
                        "line 2: amount \"0\"",
                        "line 3: amount \"1.000\"",
                        "line 4: base \"1,200\"",
                        "line 5: base \"1.200\"");
        assertThat(ops(result)).hasSize(2);
    }

    private static String withColumn(String name, String first, String second) {
        return "post_id,user_id," + name + "\n7,ann," + first + "\n7,bob," + second + "\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        type      | like love like           | overrides --type
        type      | comment reply comment    | overrides --type
        x         | 1 0 1                    | a status
        ''        | 1 0 1 0 1                | a status
        status_id | 1 1 2 2                  | a status
        x         | up down up               | a vote
        x         | Post Comment Post        | a type
        x         | 2024-01-31               | a time
        """)
    void noBlankOrOddCellSwitchesAStopOff(String name, String values, String reason) {
        String rows = Stream.of(values.split(" "))
                .map(value -> "7," + value + ",ann\n")
                .collect(Collectors.joining());
        String header = "post_id," + name + ",user_id\n";
        for (String odd : List.of("", "7,,bob\n", "7,NULL,bob\n", "7,n/a,bob\n")) {
            assertThat(dryRun(header + odd + rows).expect(2).err()).contains(reason);
            assertThat(dryRun(header + rows + odd).expect(2).err()).contains(reason);
        }
    }

    @Test
    void norDoesOneRowThatFitsTheOptions() {
        assertThat(dryRun(withColumn("type", "like", "love") + "7,cy,post\n")
                        .expect(2)
                        .err())
                .contains("overrides --type");
        assertThat(dryRun(withColumn("type", "post", "reply") + "7,cy,reply\n".repeat(30))
                        .expect(2)
                        .err())
                .contains("overrides --type");
        assertThat(dryRun("{\"resource\":7,\"user\":1}\n" + "{\"story\":7,\"user\":1}\n".repeat(30))
                        .expect(2)
                        .err())
                .contains("nothing was written");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.5", "\"3,5\"", "3.50", "3.500", "35E-01"})
    void anAmountWithAFractionStopsItUntilItIsScaled(String half) {
        String file = withColumn("rating", "4.0", half);

        assertThat(dryRun(file, "--column=amount=rating").expect(2).err()).contains("line 3", "--scale-amount");
        assertThat(dryRun(file, "--column=amount=rating", "--scale-amount=3")
                        .expect(2)
                        .err())
                .contains("--scale-amount");
        assertThat(brief(dryRun(file, "--column=amount=rating", "--scale-amount=2")))
                .isEqualTo("addReaction post 7 ann like 8; addReaction post 7 bob like 7");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Total,2,",
                "Total,2",
                "Total,2,checked",
                "2,Total,",
                "14,Yhteensä,2",
                "TOTAL:,,",
                "合计,43,",
                "Gesamtergebnis,\"1.234\",\n,,\n\n",
                "Yhteensä,2,2",
                "Összesen,43,",
                "Sum,43,\nCount,2,"
            })
    void aSpreadsheetsTotalIsNoLike(String total) {
        CommandResult result = dryRun("post_id,user_id,created_at\n7,21,2024-01-31\n7,22,2024-02-01\n" + total);

        assertThat(result.expect(0).out()).contains("line 4: passed over as a spreadsheet's total", "2 rows read");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        7,21 total,2 7,22    | --no-unescape
        7,21 7,22 intro,23   | --no-unescape
        a,21 b,22 c,2        | --no-unescape
        a,21 b,22 total,23   | --no-unescape
        a,ann b,bob total,cy | --no-unescape
        7,21 7,22 Total,2    | --verbatim
        """)
    void aLikeIsNotTakenForATotal(String rows, String option) {
        assertThat(ops(dryRun("post_id,user_id\n" + rows.replace(' ', '\n'), option)
                        .expect(0)))
                .hasSize(3);
    }
}
