package dev.plaudit.internal.persistence.flush;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.redis.journal.JournalSlice;
import dev.plaudit.internal.redis.journal.Marker;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.internal.value.write.Edits;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecoveryStepTest {
    /** MySQL's checkpoint, then Redis's marker, then the stretch of the journal that was read. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            # situation                          | epoch | version | epoch | applied | fence | atHome | follows | ends | step
            idle                                 | 10    | 20      | 10    | 20      | 0     | true   | 20      | 20   | UP_TO_DATE
            committed, but not marked as applied | 10    | 20      | 10    | 15      | 0     | true   | 20      | 20   | UP_TO_DATE
            new changes                          | 10    | 20      | 10    | 20      | 0     | true   | 20      | 25   | FLUSH
            a gap in the journal                 | 10    | 20      | 10    | 20      | 0     | true   | 22      | 25   | FENCE
            Redis went back in time              | 10    | 20      | 10    | 15      | 0     | true   | 18      | 18   | FENCE
            Redis restarted                      | 10    | 20      | 10    | 20      | 0     | false  | 20      | 25   | FENCE
            Redis was emptied                    | 10    | 20      | 0     | 0       | 0     | false  | 0       | 0    | FENCE
            the first start                      | 0     | 0       | 0     | 0       | 0     | false  | 0       | 0    | FENCE
            open at an epoch that MySQL has left | 30    | 30      | 10    | 20      | 0     | true   | 30      | 35   | FENCE
            fenced on another server             | 10    | 20      | 10    | 20      | 30    | false  | 20      | 25   | FENCE
            fenced below the checkpoint          | 10    | 40      | 10    | 20      | 30    | true   | 20      | 20   | FENCE
            fenced, with changes that continue   | 10    | 20      | 10    | 20      | 30    | true   | 20      | 25   | FLUSH
            fenced, and only the marker was lost | 10    | 20      | 0     | 0       | 30    | true   | 20      | 25   | FLUSH
            fenced and drained                   | 10    | 25      | 10    | 25      | 30    | true   | 25      | 25   | STORE_EPOCH
            fenced, with changes after a gap     | 10    | 20      | 10    | 20      | 30    | true   | 22      | 25   | STORE_EPOCH
            MySQL has the new epoch              | 30    | 30      | 10    | 25      | 30    | true   | 25      | 25   | OPEN
            the same, but Redis restarted again  | 30    | 30      | 10    | 25      | 30    | false  | 25      | 25   | FENCE
            MySQL was restored from a backup     | 10    | 15      | 10    | 20      | 0     | true   | 20      | 25   | HALT
            the same, and Redis restarted        | 10    | 15      | 10    | 20      | 0     | false  | 20      | 20   | HALT
            """)
    void next(
            String situation,
            long storedEpoch,
            long storedVersion,
            long epoch,
            long applied,
            long fence,
            boolean atHome,
            long follows,
            long ends,
            RecoveryStep expected) {
        Marker marker = new Marker(0, epoch, ends, applied, fence, 0, 0, 0, atHome, 0);

        assertThat(RecoveryStep.next(
                        new Checkpoint(0, storedEpoch, storedVersion),
                        marker,
                        new JournalSlice(follows, ends, Edits.NONE)))
                .as(situation)
                .isEqualTo(expected);
    }
}
