package dev.plaudit.faults;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.MySqlLock;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Something else has written to Plaudit's keys. With no timer, only a waiter flushes. */
class DamagedKeyTest {
    private static final String POST = OwnRedisService.postIn(0, "post");
    private static final String NEIGHBOUR = OwnRedisService.postIn(0, "neighbour");
    private static final String ELSEWHERE = OwnRedisService.postIn(1, "elsewhere");

    /** Keeps the journal's last entry under another key, and leaves it without its last bytes. */
    private static final String CUT_LAST_ENTRY = """
            local entry = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
            redis.call('RENAME', KEYS[1], 'saved')
            redis.call('XADD', KEYS[1], entry[1], entry[2][1], string.sub(entry[2][2], 1, -20))""";

    @AutoClose
    private final OwnRedisService service = new OwnRedisService("flush: {interval: 1h, lanes: 1}");

    @ParameterizedTest
    @CsvSource({"e, true", "e, false", "o, true", "o, false"})
    void aKeyOfTheWrongTypeIsLoggedAndLoadedAgainAndHarmsNoOtherResource(String kind, boolean flushed) {
        service.api.likeDurably("post", POST, "first");
        service.api.likers("post", POST);
        service.api.like("post", POST, "second");
        if (flushed) {
            service.api.flush();
        }
        overwrite(service.key(POST, kind + ":post:" + POST));

        service.api.batch(List.of(
                Client.op("like", "post", NEIGHBOUR, "ann"),
                Client.op("like", "post", POST, "second"),
                Client.op("like", "post", POST, "ann")));

        service.assertLikers(POST, "first", "second", "ann");
        service.assertLikers(NEIGHBOUR, "ann");
        assertThat(service.logs.containing("damaged")).anyMatch(line -> line.contains(POST));
        assertThat(service.node.metric("plaudit_data_losses_total")).isZero();
    }

    @Test
    void anEntryThatIsDeletedBeforeItsFlushLetsNobodyLikeTwice() {
        service.api.like("post", POST, "ann");

        service.send("DEL", service.key(POST, "e:post:" + POST));

        assertThat(service.api.like("post", POST, "ann").getBoolean("changed")).isFalse();
        service.assertLikers(POST, "ann");
    }

    @ParameterizedTest
    @ValueSource(strings = {"marker", "journal", "pinned"})
    void aPartitionsOwnKeyOfTheWrongTypeIsReplaced(String key) {
        service.api.like("post", POST, "first");
        String name = service.key(POST, key);
        service.api.flush();

        overwrite(name);

        awaiting("a like").until(() -> service.like(NEIGHBOUR, "ann") == 200);
        service.assertLikers(POST, "first");
        service.assertLikers(NEIGHBOUR, "ann");
    }

    @Test
    void anEntryOfTheJournalThatCannotBeReadIsReportedAndNeverSkipped() {
        String journal = likeAndCutItsEntry("ann");

        service.api.likeDurably("post", ELSEWHERE, "bob");

        awaiting("the report")
                .untilAsserted(
                        () -> assertThat(service.node.problems("bug")).anyMatch(detail -> detail.contains("journal")));
        assertThat(service.node.failures("flush", "bug")).isPositive();
        assertThat(service.logs.containing("journal")).isNotEmpty();
        assertThat(service.api.call("GET", "/v1/users/ann").ok().getBoolean("fresh"))
                .isFalse();
        service.send("RENAME", "saved", journal);
        service.assertLikers(POST, "ann");
    }

    @Test
    void theDocumentedStepGivesUpADamagedJournalAndReportsTheLoss() {
        service.api.likeDurably("post", POST, "first");
        String journal = likeAndCutItsEntry("ann");
        service.api.likeDurably("post", ELSEWHERE, "bob");
        awaiting("the report").until(() -> !service.node.problems("bug").isEmpty());

        service.send("RENAME", journal, journal + ":damaged");

        service.assertLikers(POST, "first");
        assertThat(service.node.metric("plaudit_data_losses_total")).isEqualTo(1);
    }

    /** Answers with the journal's key. */
    private String likeAndCutItsEntry(String user) {
        try (MySqlLock held = service.node.holdFlush()) {
            service.api.like("post", POST, user);
            String journal = service.key(POST, "journal");
            service.send("EVAL", CUT_LAST_ENTRY, 1, journal);
            return journal;
        }
    }

    private void overwrite(String key) {
        service.send("EVAL", "redis.call('DEL', KEYS[1]) redis.call('LPUSH', KEYS[1], 'damage')", 1, key);
    }
}
