package dev.plaudit.internal.runtime.status;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureKindTest {
    @Test
    void aSlotThatMovesUnderAScriptIsNoBug() {
        String error =
                "ERR Script attempted to access a non local key in a cluster node script: 1513e2a6, on @user_script:206.";

        assertThat(FailureKind.ofRedis(error)).isEqualTo(FailureKind.BUSY);
    }

    @Test
    void mySqlsNoticeBeforeItHangsUpIsNoBug() {
        assertThat(FailureKind.of(new IllegalStateException("No command codec for packet")))
                .isEqualTo(FailureKind.AWAY);
    }
}
