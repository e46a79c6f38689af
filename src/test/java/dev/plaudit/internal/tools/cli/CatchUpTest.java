package dev.plaudit.internal.tools.cli;

import static dev.plaudit.internal.tools.cli.CommandResult.at;
import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.model.Moment;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Imports into a service that has likes already: adding up, unliking, comparing and taking back. Each test has a type of its own. */
class CatchUpTest {
    @AutoClose
    private static final TestService service = TestService.start("""
        auth:
          apiKeys: [key-of-the-catch-up-test]
          keys: {writer: {secret: key-that-may-only-write, may: [write]}}
        types:
          chat: {anyReaction: true, perUser: 3}
          timedchat: {anyReaction: true, perUser: 3, lateWrites: 1d}
          blog: {reactions: [clap], maxAmount: 50}
          late: {lateWrites: 1d}
          raced: {lateWrites: 1d}
          dumped: {lateWrites: 1d}
          compared: {reactions: [like, love, wow], perUser: 2, maxAmount: 5}
          undone: {reactions: [like, love, wow], perUser: 2, maxAmount: 5}
        """);

    private final Client api = service.api();

    @Test
    void aUsersRowsAddUpAndADeletedOneTakesOnlyItsReaction() {
        String header = "resource,user,reaction,deleted\n";
        load("chat", header + "1,ann,tada,0\n1,ann,eyes,0\n1,ann,+1,0\n1,bob,tada,0\n")
                .expect(0);
        assertThat(likes("chat")).containsExactly("1 ann {tada=1, eyes=1, +1=1}", "1 bob {tada=1}");

        load("chat", header + "1,ann,tada,1\n1,ann,eyes,0\n1,ann,eyes,1\n1,bob,tada,1\n", "--deleted=unlike")
                .expect(0);
        assertThat(likes("chat")).containsExactly("1 ann {eyes=1, +1=1}");
    }

    @Test
    void aUsersLaterReactionDoesNotSupersedeAnEarlierRow() {
        load(
                        "timedchat",
                        "resource,user,reaction,t\n1,ann,tada," + ago(5) + "\n1,ann,eyes," + ago(9) + "\n",
                        "--column=at=t")
                .expect(0);

        assertThat(likes("timedchat")).containsExactly("1 ann {eyes=1, tada=1}");
    }

    @Test
    void amountsAndAttributesComeWithLikesAlsoForAKeyThatMayOnlyWrite() {
        CommandResult.piping(
                        "resource,user,n,thread,old\n1,ann,3,t,100\n1,bob,50,t,100\n",
                        "import",
                        "-",
                        "--type=blog",
                        "--column=amount=n",
                        "--column=parent=thread",
                        "--column=base=old",
                        "--url=" + service.url(),
                        "--key=key-that-may-only-write")
                .expect(0);

        assertThat(likes("blog")).containsExactly("1 ann {clap=3}", "1 bob {clap=50}");
        assertThat(api.summary("blog", "1").getMap())
                .containsAllEntriesOf(Map.of("parent", "t", "base", 100, "score", 153));
    }

    @Test
    void countsLoadAloneAndAreNothingToCompare() {
        String[] columns = {"--column=resource=url", "--column=base=claps", "--compare"};
        load("page", "url,claps\n/one,120\n", columns[0], columns[1]).expect(0);

        assertThat(api.summary("page", "/one").getMap()).containsAllEntriesOf(Map.of("count", 0, "base", 120));
        assertThat(load("page", "url,claps\n/one,120\n", columns).expect(2).err())
                .contains("only counts");
    }

    @Test
    void aStopWritesNothing() {
        String file = "resource,user,status,t\n1,ann,1," + ago(1) + "\n1,bob,0," + ago(1) + "\n";

        assertThat(load("stopped", file, "--column=likedAt=t").expect(2).err()).contains("--where status=");
        assertThat(load("stopped", file, "--column=at=t", "--where=status=1")
                        .expect(2)
                        .err())
                .contains("types.stopped.lateWrites");
        assertThat(CommandResult.piping(
                                "{\"resource\":1,\"user\":\"ann\"}\n{\"block\":{\"userHash\":\"" + "0".repeat(64)
                                        + "\"}}",
                                "import",
                                "-",
                                "--type=stopped",
                                "--url=" + service.url(),
                                "--key=key-that-may-only-write")
                        .expect(2)
                        .err())
                .contains("a key that may admin");
        assertThat(likes("stopped")).isEmpty();
    }

    @Test
    void aCatchUpWithdrawsLikesButUndoesNoNewerWrite() {
        load("late", "resource,user\n1,withdrew\n1,liked-again\n1,two-rows\n").expect(0);
        api.like("late", "1", "liked-again");
        api.unlike("late", "1", "withdrew-since");

        load("late", """
            resource,user,deleted,updated
            1,withdrew,1,%1$s
            1,liked-again,1,%1$s
            1,withdrew-since,0,%1$s
            1,new,0,%1$s
            1,two-rows,0,%1$s
            1,two-rows,1,%1$s
            """.formatted(ago(5)), "--deleted=unlike", "--column=at=updated")
                .expect(0);

        assertThat(api.likers("late", "1")).containsExactlyInAnyOrder("liked-again", "new", "two-rows");
    }

    @Test
    void importingAComparisonMakesTheServiceMatchEvenUnderALock() {
        String header = "resource,user,reaction,n,created_at\n";
        load(
                        "compared",
                        header + "1,same,love,2,\n1,extra,like,,\n1,more,like,3,\n1,other,like,,\n1,other,wow,,\n",
                        "--column=amount=n")
                .expect(0);
        api.like("bystander", "1", "extra");
        api.call("PATCH", "/v1/resources/compared/1", JsonObject.of("locked", true))
                .ok();
        String file =
                header + "1,same,love,2,\n1,more,like,1,\n1,other,love,4,\n1,other,like,,\n2,missing,wow,,2024-01-31\n";
        List<String> before = likes("compared");

        String differences = load("compared", file, "--column=amount=n", "--compare")
                .expect(1)
                .out();
        assertThat(differences.lines().map(line -> new JsonObject(line).getString("user")))
                .containsExactly("extra", "more", "other", "missing");
        assertThat(likes("compared")).isEqualTo(before);

        load("compared", differences).expect(0);
        assertThat(likes("compared"))
                .containsExactly("1 more {like=1}", "1 other {love=4, like=1}", "1 same {love=2}", "2 missing {wow=1}");
        assertThat(api.get("/v1/resources/compared/2/likes/missing").getString("likedAt"))
                .startsWith("2024-01-31");
        assertThat(api.summary("compared", "1").getBoolean("locked")).isTrue();
        assertThat(load("compared", file, "--column=amount=n", "--compare")
                        .expect(0)
                        .out())
                .isEmpty();
    }

    @Test
    void aComparisonsLinesUndoNoWriteThatCameAfterIt() {
        load("raced", "resource,user\n1,ann\n1,cy\n").expect(0);
        String differences =
                load("raced", "resource,user\n1,bob\n", "--compare").expect(1).out();
        api.like("raced", "1", "ann");
        api.unlike("raced", "1", "bob");

        load("raced", differences).expect(0);

        assertThat(api.likers("raced", "1")).containsExactly("ann");
    }

    @Test
    void norOneThatCameAfterTheFileWasTaken() {
        load("dumped", "resource,user\n1,stale\n").expect(0);
        api.like("dumped", "1", "since");

        load(
                        "dumped",
                        load("dumped", "resource,user\n1,ann\n", "--compare", "--as-of=" + ago(5))
                                .expect(1)
                                .out())
                .expect(0);

        assertThat(api.likers("dumped", "1")).containsExactlyInAnyOrder("ann", "since");
    }

    @Test
    void aComparisonLeavesOutHiddenLikesBadRowsAndWhatChangesMeanwhile() {
        load("busy", "resource,user\n1,spammer\n1,badly-dated\n1,leaves\n").expect(0);
        api.admin("PUT", "/users/spammer/block", JsonObject.of("hide", true), "hidden");
        InputStream file =
                CommandResult.inputThen("resource,user,created_at\n1,spammer,\n1,badly-dated,soon\n1,leaves,\n", () -> {
                    api.batch(List.of(op("unlike", "busy", "1", "leaves"), op("like", "busy", "1", "arrives")));
                    return "";
                });

        CommandResult result = CommandResult.piping(file, at(service, "import", "-", "--type=busy", "--compare"));

        assertThat(result.expect(1).out()).isEmpty();
        assertThat(result.err()).contains("1 bad row. 0 differences", "2 likes that changed");
    }

    @Test
    void aWrongImportIsTakenBack(@TempDir Path folder) throws IOException {
        api.batch(List.of(
                op("like", "undone", "1", "kept", "owner", "writer"),
                op("addReaction", "undone", "1", "changed", "reaction", "love", "amount", 2),
                op("addReaction", "undone", "1", "removed", "reaction", "wow", "amount", 4),
                op("addReaction", "undone", "1", "removed", "reaction", "like"),
                op("like", "undone", "1", "remade")));
        String before = export("undone");
        String file = """
            op,resource,user,reaction,n,owner,old
            like,1,kept,,,,900
            like,1,changed,love,5,,
            like,1,changed,wow,,,
            unlike,1,removed,,,,
            unlike,1,remade,,,,
            like,1,remade,,,,
            like,2,added,,,wrong,
            """;
        String[] undo = undoCommand(
                load("undone", file, "--column=amount=n", "--column=base=old").expect(0));

        assertThat(CommandResult.of(undo).expect(0).out()).contains("2 resources stay", "--before");
        String earlier = "--before=" + Files.writeString(folder.resolve("before.jsonl"), before);
        CommandResult.of(Stream.concat(Stream.of(undo), Stream.of(earlier)).toArray(String[]::new))
                .expect(0);

        assertThat(export("undone")).isEqualTo(before);
    }

    @Test
    void aScopeCoversAnImportsLikesUntilTheyAreTakenBackAndTheTrashRefusesNone(@TempDir Path folder)
            throws IOException {
        api.batch(List.of(
                op("like", "club", "old", "left"),
                JsonObject.of("op", "set", "type", "club", "id", "old", "scope", "staff", "trashed", true)));
        String before = export("club");
        String file = """
                op,resource,user,group,gone,posted
                like,new,ann,,,
                like,new,bob,members,true,2024-01-30
                unlike,old,left,,,
                like,old,cy,members,false,2024-01-29
                """;

        String[] undo = undoCommand(load(
                        "club",
                        file,
                        "--column=scope=group",
                        "--column=trashed=gone",
                        "--column=createdAt=posted",
                        "--column=likedAt=")
                .expect(0));

        assertThat(changesOf("club", "new")).containsExactly("scope members", "like", "like", "scope members, trashed");
        assertThat(api.summary("club", "new").getString("createdAt")).startsWith("2024-01-30");
        assertThat(likes("club")).containsExactly("new ann {}", "new bob {}", "old cy {}");

        String earlier = "--before=" + Files.writeString(folder.resolve("before.jsonl"), before);
        CommandResult.of(Stream.concat(Stream.of(undo), Stream.of(earlier)).toArray(String[]::new))
                .expect(0);

        assertThat(changesOf("club", "new")).endsWith("scope members", "unlike", "unlike", "scope null");
        assertThat(export("club")).isEqualTo(before);
    }

    @Test
    void takingBackLeavesWhatUsersHaveDoneSince() {
        api.like("since", "1", "left");
        String[] undo = undoCommand(load("since", "op,resource,user\nlike,1,wrong\nlike,1,meant-it\nunlike,1,left\n")
                .expect(0));
        api.batch(List.of(
                op("unlike", "since", "1", "meant-it"),
                op("like", "since", "1", "meant-it"),
                op("like", "since", "1", "left"),
                op("unlike", "since", "1", "left"),
                op("like", "since", "1", "new")));

        CommandResult.of(undo).expect(0);

        assertThat(api.likers("since", "1")).containsExactly("meant-it", "new");
    }

    /** As the import printed it. */
    private static String[] undoCommand(CommandResult imported) {
        Matcher command = Pattern.compile("plaudit (import --undo \\S+)").matcher(imported.out());
        assertThat(command.find()).isTrue();
        return at(service, command.group(1).split(" "));
    }

    private static CommandResult load(String type, String file, String... options) {
        Stream<String> words = Stream.concat(Stream.of("import", "-", "--type=" + type), Stream.of(options));
        return CommandResult.piping(file, at(service, words.toArray(String[]::new)));
    }

    private List<String> changesOf(String type, String id) {
        return api.events("&type=" + type).stream()
                .filter(change -> change.getString("id").equals(id))
                .map(change -> change.getString("op").equals("owner")
                        ? "scope " + change.getString("scope") + (change.containsKey("trashed") ? ", trashed" : "")
                        : change.getString("op"))
                .toList();
    }

    private static String export(String type) {
        return CommandResult.of(at(service, "export", "--type=" + type))
                .expect(0)
                .out();
    }

    private static List<String> likes(String type) {
        return export(type)
                .lines()
                .map(JsonObject::new)
                .filter(line -> line.containsKey("likedAt"))
                .map(like -> like.getString("resource") + " " + like.getString("user") + " "
                        + like.getJsonObject("chosen", new JsonObject()).getMap())
                .toList();
    }

    private static Moment ago(int minutes) {
        return Moment.now().minus(Duration.ofMinutes(minutes));
    }
}
