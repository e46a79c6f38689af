package dev.plaudit.internal.persistence.mirror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.Crowd;
import dev.plaudit.testing.Logs;
import dev.plaudit.testing.TestService;
import java.util.List;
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

        service.sql(
                "CREATE TABLE article (id INT PRIMARY KEY, likes INT) SELECT CAST(resource_id AS UNSIGNED) AS id, 0 AS likes FROM plaudit_resources");
        await().until(() -> service.number("SELECT SUM(likes) FROM article") == 701);
        assertThat(logs.containing("is unavailable")).hasSize(1);

        service.restart("");
        service.api().unlike("article", "5", "a");
        service.restart(MIRRORED);
        await().until(() -> service.number("SELECT likes FROM article WHERE id = 5") == 0);
    }

    private void awaitMirror() {
        String caughtUp = "SELECT COUNT(*) FROM plaudit_state m, plaudit_state h"
                + " WHERE m.name = 'mirror.article' AND h.name = 'log.head' AND LOCATE(h.content, m.content) AND LOCATE('null', m.content)";
        await().until(() -> service.number(caughtUp) == 1);
    }
}
