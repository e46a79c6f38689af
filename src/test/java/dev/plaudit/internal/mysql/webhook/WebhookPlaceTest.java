package dev.plaudit.internal.mysql.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.mysql.webhook.WebhookPlace.SendingProgress;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.model.Moment;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookPlaceTest {
    private static final Moment START = new Moment(0);
    private static final WebhookPlace WAITING = WebhookPlace.startingAt(10).withStretch(10, 50);

    @Test
    void pausesDoubleUpToFiveMinutesAndStartAgainAfterADelivery() {
        WebhookPlace place = WAITING;
        List<Long> pauses = new ArrayList<>();
        for (int attempt = 0; attempt < 100; attempt++) {
            place = place.after(failedAt(10, null));
            pauses.add(pauseOf(place));
        }

        assertThat(pauses.subList(0, 9)).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 64L, 128L, 256L);
        assertThat(pauses.subList(9, 100)).containsOnly(300L);
        assertThat(pauseOf(place.after(failedAt(20, null)))).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"-5, 1", "0, 1", "600, 600", "999999999999999999, 3600"})
    void retryAfterIsFollowedFromASecondToAnHour(long asked, long pause) {
        assertThat(pauseOf(WAITING.after(failedAt(10, asked)))).isEqualTo(pause);
    }

    @Test
    void progressThatASeekOrAnotherNodeHasOvertakenIsDropped() {
        WebhookPlace sought = WAITING.soughtTo(5);
        WebhookPlace further = WAITING.after(new SendingProgress(0, 40, null));

        assertThat(sought.after(new SendingProgress(0, 30, null))).isEqualTo(sought);
        assertThat(further.after(failedAt(30, null))).isEqualTo(further);
    }

    private static SendingProgress failedAt(long position, Long retryAfter) {
        return new SendingProgress(0, position, new DeliveryFailure(FailureKind.REFUSING, "no", START, retryAfter));
    }

    private static long pauseOf(WebhookPlace place) {
        return place.health().retryAt().micros() / 1_000_000;
    }
}
