package dev.plaudit.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SlowLinkTest {

    @AutoClose
    private final OwnRedisService service = new OwnRedisService(
            "types: {post: {}}, auth: {apiKeys: [%s], jwtSecret: %s}".formatted(Tokens.API_KEY, Tokens.SECRET));

    @Test
    void aLikeThatGot503OnAStalledLinkDoesNotLandLater() {
        try (TestService other = service.nodeOn(service.redis)) {
            service.api.likeDurably("post", "1", "first");

            service.link.hold();
            assertThat(service.like("1", "ann")).isEqualTo(503);
            other.api()
                    .call("DELETE", Client.likePath("post", "1", "ann") + "?durable=true")
                    .ok();
            service.link.releaseAndDrain();

            service.assertLikers("1", "first");
        }
    }

    /** The rate limit and the like take 2.7 s each, so either would fit a deadline of its own. */
    @Test
    void oneDeadlineCoversEveryStepOfAnEndUsersLike() {
        Client ann = service.api.as(Tokens.of("ann"));
        ann.like("post", "1", "ann");
        service.link.delay(Duration.ofMillis(1350));

        int status = ann.call("DELETE", Client.likePath("post", "1", "ann")).status();

        service.link.delay(Duration.ZERO);
        assertThat(status).isEqualTo(503);
    }
}
