package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.CommandResult.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.testing.Client;
import dev.plaudit.testing.MySqlLock;
import dev.plaudit.testing.TestService;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ImportTest {
    private static final String SETTINGS = """
            auth: {apiKeys: [key-of-the-import-test]}
            types: {photo: {reactions: [like, love]}}
            """;

    @AutoClose
    private static final TestService service = TestService.start(SETTINGS);

    private final Client api = service.api();

    @Test
    void likesKeepTheirTimesAndAreInMySqlWhenItReturns() {
        load("dated", "user_id,item_id,timestamp,owner_id\nb,1,1308614400,writer\na,1,1308700800,writer\n")
                .expect(0);

        assertThat(service.sql("SELECT user_id, DATE(liked_at) FROM plaudit_likes WHERE type = 'dated'"))
                .containsExactlyInAnyOrder(List.of("b", "2011-06-21"), List.of("a", "2011-06-22"));
        assertThat(api.user("writer").getLong("received")).isEqualTo(2);
        assertThat(Client.strings(api.events("&type=dated"), "source")).containsOnly("import");
    }

    @Test
    void badRowsAreNamedAndTheGoodOnesLoad() {
        CommandResult result = load("photo", "user,resource,reaction\na,1,love\n,1,like\nb,1,angry\nc,1,\n")
                .expect(1);

        assertThat(result.err()).contains("line 3: user is empty", "line 4: reaction");
        assertThat(result.out()).contains("4 rows read, 2 bad rows");
        assertThat(api.likers("photo", "1")).containsExactly("a", "c");
    }

    @Test
    void aDryRunSendsNothing() {
        load("dry", "user,resource\na,1\n", "--dry-run").expect(0);

        assertThat(api.count("dry", "1")).isZero();
    }

    @Test
    void rowsTakeEffectInOrderAcrossBatches() {
        Random random = new Random(5);
        StringBuilder file = new StringBuilder("op,resource,user\n");
        Set<String> standing = new HashSet<>();
        for (int row = 0; row < 4_000; row++) {
            String user = "u" + random.nextInt(300);
            boolean likes = standing.add(user) || !standing.remove(user);
            file.append(likes ? "like" : "unlike").append(",1,").append(user).append('\n');
        }

        load("toggled", file.toString()).expect(0);

        assertThat(api.likers("toggled", "1")).containsExactlyInAnyOrderElementsOf(standing);
        assertThat(api.events("&type=toggled")).hasSize(4_000);
    }

    @Test
    void aSourceThatBreaksOffWritesNothingAndARepeatMakesNoDoubles() {
        String file = "resource,user\n" + rows(0, 2_500);
        InputStream broken = CommandResult.inputThen("resource,user\n" + rows(0, 1_500), () -> {
            throw new IOException("the pipe broke");
        });

        assertThat(CommandResult.piping(broken, at(service, "import", "-", "--type=again"))
                        .expect(2)
                        .err())
                .contains("the pipe broke");
        assertThat(stored("again")).isZero();

        load("again", "resource,user\n" + rows(0, 1_500)).expect(0);

        load("again", file).expect(0);
        assertThat(stored("again")).isEqualTo(2_500);
        assertThat(api.events("&type=again")).hasSize(2_500);
    }

    @Test
    void itCarriesOnThroughARestartOfTheService() {
        InputStream file = CommandResult.inputThen("resource,user\n" + rows(0, 3_500), () -> {
            service.restart(SETTINGS);
            return rows(3_500, 4_000);
        });

        CommandResult.piping(file, at(service, "import", "-", "--type=restarted"))
                .expect(0);

        assertThat(stored("restarted")).isEqualTo(4_000);
        assertThat(api.events("&type=restarted")).hasSize(4_000);
    }

    @Test
    void itDoesNotSucceedWhileMySqlCannotTakeTheLikes() {
        String file = "resource,user\n1,a\n";
        try (MySqlLock held = service.lock("LOCK TABLES plaudit_likes READ")) {
            assertThat(load("locked", file, "--retry-for=0").expect(2).err()).contains("--retry-for");
        }

        load("locked", file).expect(0);
        assertThat(stored("locked")).isEqualTo(1);
    }

    @Test
    void aWrongKeyIsExplainedAndNotShown() {
        CommandResult result = CommandResult.of("import", "-", "--url=" + service.url(), "--key=not-the-right-key");

        assertThat(result.expect(2).err()).contains("401", "PLAUDIT_KEY").doesNotContain("not-the-right-key");
    }

    private static CommandResult load(String type, String file, String... options) {
        Stream<String> words = Stream.concat(Stream.of("import", "-", "--type=" + type), Stream.of(options));
        return CommandResult.piping(file, at(service, words.toArray(String[]::new)));
    }

    private static long stored(String type) {
        return service.number("SELECT COUNT(*) FROM plaudit_likes WHERE type = '" + type + "'");
    }

    private static String rows(int from, int to) {
        return IntStream.range(from, to).mapToObj(n -> n % 50 + ",u" + n + "\n").collect(Collectors.joining());
    }
}
