package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.DryRun.brief;
import static dev.plaudit.internal.tools.cli.DryRun.dryRun;
import static dev.plaudit.internal.tools.cli.DryRun.each;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JSON as applications dump it. Apostrophes in the samples stand for quotes. */
class JsonShapesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            [{'post_id':731245986120345671,'user_id':412345678901234561}]         |                                           | 731245986120345671 412345678901234561
            [{'postId':{'$oid':'65ba'},'userId':[{'$numberLong':'21'},'bob']}]    |                                           | 65ba 21, 65ba bob
            {'like':{'postId':7,'userId':'ann'}}                                  | resource=like.postId user=like.userId     | 7 ann
            {'user':'ann','posts':[11,12],'tags':[NaN]} {'user':'cy','posts':[]}  | resource=posts                            | 11 ann, 12 ann
            {'user':['ann'],'resource':[11,12]}                                   |                                           | 11 ann, 12 ann
            {'user':{'id':'ann'},'liked':{'posts':[{'id':11},{'id':12}]}}         | resource=liked.posts.id user=user.id      | 11 ann, 12 ann
            {'data':[{'p':7,'by':['ann','bob']},{'p':8,'by':['cy']}]}             | resource=data.p user=data.by              | 7 ann, 7 bob, 8 cy
            {'user':'ann','l':[{'p':7,'gone':{'by':1}},{'p':8,'gone':null}]}      | resource=l.p deleted=l.gone.by            | 8 ann
            []                                                                    |                                           | ~~
            """)
    void isRead(String file, String columns, String likes) {
        String[] options = columns == null
                ? new String[0]
                : Stream.of(columns.split(" "))
                        .map(column -> "--column=" + column)
                        .toArray(String[]::new);

        assertThat(brief(json(file, options)).replace("like post ", "").replace(';', ','))
                .isEqualTo(likes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {'ann':[11,12],'bob':[12]}                           | an object of lists, 'ann', 'bob'; import needs
            {'user':['ann','bob'],'resource':[11,12]}            | may or may not pair up
            [['ann',11],['bob',12]]                              | found a list
            [11, 12]                                             | found a plain value
            {'like':{'postId':7,'userId':'ann'}}                 | 'like.postId', 'like.userId'; name it with --column
            window.YTD.like.part0 = [{'like':{'tweetId':'7'}}]   | this is JavaScript; import needs
            [{'user':'ann','resource':7},{'user':'bob'           | is not valid JSON
            [{'user':'ann','resource':7} {'user':'bob'}]         | line 1, column 30
            """)
    void isRefusedWithWhatItIsAndWhatIsNeeded(String file, String message) {
        assertThat(json(file).expect(2).err())
                .contains(message.replace('\'', '"'))
                .doesNotContain("jq");
    }

    @Test
    void aBadItemIsNamedAndCostsOnlyItself() {
        CommandResult result =
                json("[{'user':'ann','resource':[7,null,[8,1706708700]]},\n5]").expect(1);

        assertThat(result.out()).contains("4 rows read, 3 bad rows");
        assertThat(result.err())
                .contains(
                        "line 1, item 1, item 2: resource is empty",
                        "item 3: resource \"[8,1706708700]\" is neither",
                        "line 2, item 2: is not a JSON object");
    }

    @Test
    void nestedColumnsAreReviewedUnlessTheirObjectIsIgnored() {
        String file =
                "[{'user':'ann','resource':7,'meta':{'status':1}},{'user':'bob','resource':7,'meta':{'status':0}}]";

        assertThat(json(file).expect(2).err()).contains("--where meta.status=");
        assertThat(each("user", json(file, "--where=meta.status=1"))).containsExactly("ann");
        assertThat(each("user", json(file, "--ignore-column=meta"))).containsExactly("ann", "bob");
    }

    @Test
    void anObjectThatIsAFieldsValueIsNotTakenForAMissingOne() {
        assertThat(json("{'user':'ann','resource':7,'gone':{'by':1}}", "--column=deleted=gone")
                        .expect(1)
                        .err())
                .contains("line 1: deleted");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"[%s]|,", "%s|' '"})
    void aLineMayBeOfAnyLength(String layout, String between) {
        String row = "{'user':'ann','resource':7,'note':'" + "x".repeat(1_000) + "'}";

        assertThat(json(layout.formatted(String.join(between, Collections.nCopies(3_000, row))))
                        .expect(0)
                        .out())
                .contains("3,000 rows read");
    }

    @Test
    void aRowsSizeAndNestingAreLimited() {
        assertThat(json("{'likes':[" + "1,".repeat(1_100_000) + "1]}").expect(2).err())
                .contains("over 2,000,000 characters");
        assertThat(json("{'a':".repeat(100_000)).expect(2).err()).contains("line 1", "nesting depth", "(32)");
    }

    private static CommandResult json(String file, String... options) {
        return dryRun(file.replace('\'', '"'), options);
    }
}
