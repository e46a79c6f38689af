package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.CommandResult.at;
import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.TestService;
import java.util.List;
import org.junit.jupiter.api.Test;

class VerifyCommandTest {
    @Test
    void theExitStatusTellsWhetherADifferenceIsLeft() {
        String[] verify;
        try (TestService service = TestService.start("")) {
            verify = at(service, "verify");
            service.api()
                    .batch(List.of(op("like", "post", "1", "a", "owner", "writer"), op("like", "photo", "2", "a")));
            service.api().flush();
            assertThat(CommandResult.of(verify).expect(0).out()).contains("2 items checked, 0 differences");

            service.sql("UPDATE plaudit_resources SET like_count = 41 WHERE type = 'photo'");
            service.sql("UPDATE plaudit_owner_sums SET likes = 42");
            assertThat(CommandResult.of(verify).expect(1).out()).contains("photo", "41", "writer", "42", "--repair");

            assertThat(CommandResult.of(at(service, "verify", "--repair"))
                            .expect(0)
                            .out())
                    .contains("(repaired)");
            CommandResult.of(verify).expect(0);
        }
        assertThat(CommandResult.of(verify).expect(2).err()).contains("cannot reach");
    }
}
