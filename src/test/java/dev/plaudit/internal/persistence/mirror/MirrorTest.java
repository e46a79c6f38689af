package dev.plaudit.internal.persistence.mirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.TestService;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MirrorTest {
    private static final String MIRRORED =
            "types: {article: {mirror: {table: article, idColumn: id, countColumn: likes}}}";

    @AutoClose
    private final Logs logs = new Logs();

    @AutoClose
    private final TestService service = TestService.start("");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BIGINT                                | 12               | 13               | 12abc;012;12.0; 12;1.2e1;👍
            BIGINT                                | 9007199254740993 | 9007199254740992 | 9007199254740993.0
            VARCHAR(20) CHARACTER SET latin1      | café             | ?                | 👍;CAFÉ;cafe;café ;茶
            VARCHAR(20) COLLATE utf8mb3_danish_ci | 茶               | ?                | 👍;茶 ;x
            VARCHAR(20) COLLATE utf8mb4_german2_ci| 👍               | x                | 👎;🎉
            VARBINARY(20)                         | 12               | 13               | 012;👍
            """)
    void onlyTheRowWithExactlyThatIdIsTouched(String column, String id, String bystander, String lookalikes) {
        service.sql("CREATE TABLE article (id " + column + " PRIMARY KEY, likes INT NOT NULL DEFAULT -1)");
        service.sql("INSERT INTO article (id) VALUES ('%s'), ('%s')".formatted(id, bystander));
        service.api().likeDurably("article", id, "first");
        Stream.of(lookalikes.split(";"))
                .forEach(other -> service.api().batch(Crowd.likes("article", other, Crowd.users("u", 7))));
        service.api().flush();

        service.restart(MIRRORED);
        awaitMirror();
        service.api().likeDurably("article", id, "second");
        awaitMirror();
        service.api().likeDurably("article", lookalikes.split(";", -1)[0], "last");
        awaitMirror();

        assertThat(service.sql("SELECT CONVERT(id USING utf8mb4), likes FROM article"))
                .containsExactlyInAnyOrder(List.of(id, "2"), List.of(bystander, "-1"));
    }

    @Test
    void aMissingTableIsReportedOnceAndCaughtUpWithWhenItAppears() {
        service.api()
                .batch(IntStream.range(0, 700)
                        .mapToObj(n -> Client.op("like", "article", "" + n, "a"))
                        .toList());
        service.restart(MIRRORED);
        await().until(() -> !logs.containing("The mirror of article").isEmpty());
        service.api().likeDurably("article", "0", "b");
        assertThat(Client.strings(service.api().verify(true), "found"))
                .singleElement()
                .asString()
                .contains("doesn't exist");

        service.sql(
                "CREATE TABLE article (id INT PRIMARY KEY, likes INT) SELECT CAST(resource_id AS UNSIGNED) AS id, 0 AS likes FROM plaudit_resources");
        await().until(() -> service.number("SELECT SUM(likes) FROM article") == 701);
        assertThat(logs.containing("is unavailable")).hasSize(1);

        service.restart("");
        service.api().unlike("article", "5", "a");
        service.restart(MIRRORED);
        await().until(() -> service.number("SELECT likes FROM article WHERE id = 5") == 0);
    }

    @Test
    void aTimeColumnThatFollowsUpdatesKeepsItsValue() {
        service.sql("CREATE TABLE article (id INT PRIMARY KEY, likes INT,"
                + " `edited at` DATETIME DEFAULT '2020-01-01' ON UPDATE CURRENT_TIMESTAMP) SELECT 1 AS id");
        service.restart(MIRRORED);

        service.api().like("article", "1", "a");

        await().until(() -> service.number("SELECT COUNT(*) FROM article WHERE likes = 1") == 1);
        assertThat(service.number("SELECT YEAR(`edited at`) FROM article")).isEqualTo(2020);
    }

    @Test
    void countsThatARestoreOfMySqlTookBackAreTakenBackInTheMirror() {
        List<String> tables =
                service.sql("SHOW TABLES").stream().map(row -> row.get(0)).toList();
        service.sql("CREATE TABLE article (id INT PRIMARY KEY, likes INT) SELECT 1 AS id, 0 AS likes");
        service.restart(MIRRORED);
        service.api().likeDurably("article", "1", "kept");
        awaitMirror();
        service.restart(
                MIRRORED,
                () -> tables.forEach(
                        table -> service.sql("CREATE TABLE backup_%s SELECT * FROM %1$s".formatted(table))));
        service.api().likeDurably("article", "1", "gone");
        await().until(() -> service.number("SELECT likes FROM article") == 2);

        service.restart(MIRRORED, () -> {
            tables.forEach(table -> service.sql("DELETE FROM " + table));
            tables.forEach(table -> service.sql("INSERT INTO %s SELECT * FROM backup_%1$s".formatted(table)));
            service.keys("*").forEach(key -> service.redis("DEL", key));
        });

        await().until(() -> service.number("SELECT likes FROM article") == 1);
    }

    @Test
    void verifyFindsAndRepairsAChangedColumnAndTakesNoLagForOne() {
        service.sql("CREATE TABLE article (id INT PRIMARY KEY, likes INT)");
        service.sql("INSERT INTO article VALUES (1, 0), (2, 0), (3, 77)");
        service.restart(MIRRORED);
        service.api().likeDurably("article", "1", "a");
        awaitMirror();
        service.api().likeDurably("article", "2", "a");
        assertThat(service.api().verify(false)).isEmpty();

        service.sql("UPDATE article SET likes = NULL WHERE id = 1");

        assertThat(Client.strings(service.api().verify(false), "subject"))
                .containsExactly("article:1 in table article");
        assertThat(service.api().verify(true)).hasSize(1);
        awaitMirror();
        assertThat(service.sql("SELECT likes FROM article ORDER BY id"))
                .containsExactly(List.of("1"), List.of("1"), List.of("77"));
    }

    @ParameterizedTest
    @CsvSource({"BIGINT, 9007199254740", "VARCHAR(20) CHARACTER SET latin1, é", "VARBINARY(20), 茶"})
    void unseenRowsAreZeroedWhenTheSettingSaysSo(String column, String stem) {
        service.sql("CREATE TABLE article (id " + column + " PRIMARY KEY, likes INT DEFAULT 9)");
        service.sql(IntStream.range(1000, 2200)
                .mapToObj(n -> "('" + stem + n + "')")
                .collect(Collectors.joining(",", "INSERT INTO article (id) VALUES ", "")));
        service.api().likeDurably("article", stem + 2100, "a");

        service.restart(MIRRORED.replace("likes}", "likes, zeroUnseen: true}"));

        await().until(() -> service.number("SELECT SUM(likes) FROM article") == 1);
        service.sql("UPDATE article SET likes = 5 WHERE id = '" + stem + "2199'");
        assertThat(Client.strings(service.api().verify(false), "found")).containsExactly("5");
    }

    @Test
    void theScoreColumnFollowsAChangeOfWeights() {
        String votes = "types: {article: {reactions: [up, down], weights: {down: %d},"
                + " mirror: {table: article, countColumn: votes, scoreColumn: score}}}";
        service.sql("CREATE TABLE article (id INT PRIMARY KEY, votes INT, score INT) SELECT 1 AS id");
        service.restart(votes.formatted(-1));
        service.api()
                .batch(List.of(
                        Client.op("like", "article", "1", "a"),
                        Client.op("like", "article", "1", "b", "reaction", "down")));
        await().untilAsserted(() ->
                assertThat(service.sql("SELECT votes, score FROM article")).containsExactly(List.of("2", "0")));

        service.restart(votes.formatted(-5));

        await().untilAsserted(() ->
                assertThat(service.sql("SELECT votes, score FROM article")).containsExactly(List.of("2", "-4")));
    }

    private void awaitMirror() {
        String caughtUp = "SELECT COUNT(*) FROM plaudit_state m, plaudit_state h"
                + " WHERE m.name = 'mirror.article' AND h.name = 'log.head' AND LOCATE(h.content, m.content) AND LOCATE('null', m.content)";
        await().until(() -> service.number(caughtUp) == 1);
    }
}
