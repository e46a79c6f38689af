package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.CommandResult.at;
import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the manual word for word: every command, setting and request is read from it. */
class CutoverTest {
    private static final String KEY = "auth: {apiKeys: [key-of-the-cutover-test]}\n";

    @TempDir
    private Path folder;

    @ParameterizedTest(name = "the table marks withdrawn likes: {0}")
    @ValueSource(booleans = {true, false})
    void aSiteMovesWhileItTakesLikesAndCanGoBack(boolean marks) throws Exception {
        int variant = marks ? 0 : 1;
        List<String> requests = ManualShell.block("2. Write to both", 0).lines().toList();
        try (TestService service = TestService.start(KEY + ManualShell.block("Move a live site", 0));
                OldSite site = new OldSite(service, marks, requests)) {
            ManualShell shell = new ManualShell(folder);
            shell.pointAt(service);
            shell.set("OLD", service.environment().get("PLAUDIT_MYSQL_URL"));

            site.store(true, 0, OldSite.USERS, Moment.now());
            shell.run("1. Import", variant).expect(0);
            // A difference of each kind, by users whom the traffic leaves alone.
            site.store(false, 0, OldSite.USERS, Moment.now());
            site.store(true, 0, OldSite.USERS + 1, Moment.now());
            site.awaitMoreActions();

            site.writeTo(OldSite.WritesTo.BOTH);
            site.awaitMoreActions();
            assertThat(shell.run("4. Compare", 0).expect(1).out())
                    .as("before the catch-up")
                    .contains("only in the source", "only in the service");

            shell.run("3. Catch up", variant).expect(0);

            CommandResult compared = shell.run("4. Compare", 0);
            assertThat((compared.status() == 0 ? compared : shell.run("4. Compare", 0))
                            .expect(0)
                            .out())
                    .isEmpty();

            shell.run("5. Switch", 0).expect(0);
            site.writeTo(OldSite.WritesTo.PLAUDIT);
            service.restart(KEY + ManualShell.block("5. Switch", 1));
            site.awaitMoreActions();

            site.pause();
            assertThat(shell.run("The way back", 0).expect(0).err()).isEmpty();
            assertThat(shell.read("since.tsv")).contains("unlike");
            for (String line : shell.read("since.tsv").lines().toList()) {
                String[] change = line.split("\t", -1);
                site.store(
                        change[0].equals("like"),
                        Integer.parseInt(change[1]),
                        Integer.parseInt(change[2]),
                        Moment.parse(change[3]));
            }
            shell.run("4. Compare", 0).expect(0);
            assertBothSidesAreEqual(service, site.standingLikes());
        }
    }

    @Test
    void theReplayRecipeRebuildsAServiceThatHasKeys() throws Exception {
        try (TestService original = TestService.start(KEY);
                TestService copy = TestService.start(KEY)) {
            ManualShell shell = new ManualShell(folder);
            shell.pointAt(original);
            original.api().batch(List.of(op("like", "post", "1", "stays"), op("like", "post", "1", "leaves")));
            shell.run("Replay", 0).expect(0);
            for (JsonObject change : List.of(op("unlike", "post", "1", "leaves"), op("like", "post", "2", "arrives"))) {
                original.api().batch(List.of(change));
                original.api().flush();
                shell.run("Replay", 1).expect(0);
            }

            shell.pointAt(copy);
            shell.run("Replay", 2).expect(0);

            assertThat(CommandResult.of(at(copy, "export")).out())
                    .isEqualTo(CommandResult.of(at(original, "export")).out())
                    .contains("stays", "arrives");
        }
    }

    private static void assertBothSidesAreEqual(TestService service, List<List<String>> oldLikes) {
        assertThat(service.sql("SELECT resource_id, user_id FROM plaudit_likes"))
                .containsExactlyInAnyOrderElementsOf(oldLikes);
        Map<String, Long> counts =
                oldLikes.stream().collect(Collectors.groupingBy(like -> like.get(0), Collectors.counting()));
        await().untilAsserted(() -> assertThat(service.sql("SELECT id, total_like_count FROM article"))
                .allSatisfy(row -> assertThat(Long.parseLong(row.get(1))).isEqualTo(counts.get(row.get(0)))));
    }
}
