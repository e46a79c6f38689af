package dev.plaudit.internal.auth;

import static dev.plaudit.testing.Client.op;
import static dev.plaudit.testing.Patiently.awaiting;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.internal.request.Query;
import dev.plaudit.internal.runtime.status.MissingTypes;
import dev.plaudit.internal.value.EncodedJson;
import dev.plaudit.internal.value.query.Page;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import dev.plaudit.testing.http.Tokens;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the table "What a caller may learn" of docs/rights.md against all that each caller can ask. Each row stands for
 * words that occur only in the data that the row is about.
 */
class DisclosureTest {
    private static final Map<String, List<String>> WORDS_OF_ROW = Map.ofEntries(
            entry("A resource's counts", List.of("open-mood", "2001-02-03")),
            entry("Who chose a public reaction", List.of("open-fan", "Fan's Name")),
            entry("Who chose a private reaction", List.of("critic")),
            entry("A resource's `owner` and `parent`", List.of("open-author", "open-thread")),
            entry("Top lists and rankings", List.of("only-in-top", "only-in-ranking")),
            entry("Likers, `owner`, `parent`", List.of("diarist")),
            entry("The caller's own likes", List.of("own-history")),
            entry("Another user's history", List.of("other-history")),
            entry("A resource in a scope that the token lists", List.of("member-mood", "member-fan", "member-post")),
            entry("A resource in any other scope", List.of("foreign")),
            entry("A resource's `scope`", List.of("group-name")),
            entry("A trashed resource", List.of("binned")),
            entry("A type that is undeclared", List.of("internal-data")));

    /** A field that is not here reaches no end user. The last line has the reactions of the data. */
    private static final List<String> FIELDS = List.of("""
            type id count reactions version score amounts base locked createdAt average sortValue
            liked reaction likedAt chosen user changed superseded remainingToday owner parent fresh
            items next since start likes likers likersCount new profile name avatarUrl given received
            results error status title detail code reason requestId event ref result subscribed
            guests weights perUser maxAmount anyReaction lateWrites rating privateReactions
            up down open-mood member-mood""".split("\\s+"));

    private static final List<Resource> RESOURCES = Stream.of(
                    "post:open",
                    "post:member-post",
                    "post:foreign",
                    "post:binned",
                    "diary:page",
                    "closed:1",
                    "undeclared:1")
            .map(Resource::named)
            .toList();

    @AutoClose
    private static final TestService SERVICE =
            TestService.start("""
            auth: {apiKeys: [%s], readKeys: [%s], jwtSecret: %s, publicReads: true, writesPerMinute: 100000}
            types:
              post: {reactions: [up, down], weights: {down: -1}, anyReaction: true, guests: true}
              diary: {reactions: [up, down], likers: private, guests: true}
              closed: {reactions: [up], endUsers: none, guests: true}
            """.formatted(Tokens.API_KEY, Tokens.READ_KEY, Tokens.SECRET));

    private static final JsonObject GUEST =
            SERVICE.api().as(null).call("POST", "/v1/guests").ok();

    @BeforeAll
    static void storeSomethingForEachRow() {
        Client api = SERVICE.api();
        api.batch(List.of(
                op("like", "post", "open", "open-fan", "reaction", "open-mood"),
                op("like", "post", "open", "critic", "reaction", "down"),
                op("like", "post", "open", "last-fan"),
                set(
                        "post",
                        "open",
                        "owner",
                        "open-author",
                        "parent",
                        "open-thread",
                        "createdAt",
                        "2001-02-03T00:00:00Z"),
                JsonObject.of("op", "profile", "user", "open-fan", "name", "Fan's Name"),
                JsonObject.of("op", "profile", "user", "critic", "name", "The critic"),
                op("like", "post", "only-in-top", "last-fan"),
                set("post", "only-in-ranking", "parent", "shared"),
                op("like", "diary", "page", "diarist"),
                set("diary", "page", "owner", "diarist-author", "parent", "diarist-thread"),
                op("like", "post", "other-history", "critic", "reaction", "down", "likedAt", "2001-01-01T00:00:00Z"),
                set("post", "other-history", "trashed", true),
                op("like", "closed", "1", "internal-data"),
                op("like", "undeclared", "1", "internal-data", "owner", "internal-data")));
        storeHidden("member-post", "member", "someone", "scope", "group-name-1");
        storeHidden("foreign", "foreign", "someone", "scope", "group-name-2");
        storeHidden("binned", "binned", "someone", "trashed", true);
        for (String caller : List.of("me", GUEST.getString("user"))) {
            storeHidden("foreign-of-" + caller, "foreign", caller, "scope", "group-name-2");
            storeHidden("binned-of-" + caller, "binned", caller, "trashed", true);
            api.batch(List.of(
                    op("like", "diary", "own-history", caller, "reaction", "down"),
                    op("like", "closed", "internal-data", caller, "owner", caller),
                    op("like", "diary", "diarist-on-" + caller, "diarist", "owner", caller),
                    op("like", "post", "by-" + caller, "last-fan", "owner", caller),
                    op("like", "post", "by-" + caller, "critic", "reaction", "down")));
        }
        awaiting("the top list is folded")
                .until(() -> api.get("/v1/top/post").encode().contains("by-guest"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"End user", "Guest", "Nobody"})
    void aCallerLearnsJustWhatTheManualSays(String caller) throws IOException {
        String token = caller.equals("End user")
                ? Tokens.inScopes("me", "group-name-1")
                : caller.equals("Guest") ? GUEST.getString("token") : null;
        String user = caller.equals("Guest") ? GUEST.getString("user") : "me";

        EveryQuestion asked = new EveryQuestion(SERVICE, token, List.of(user, "critic"), RESOURCES);

        List<List<String>> table = table();
        int column = table.get(0).indexOf(caller);
        assertThat(table.subList(2, table.size())).hasSize(WORDS_OF_ROW.size()).allSatisfy(row -> {
            List<String> words = wordsOf(row.get(0));
            assertThat(words)
                    .as(row.get(0))
                    .filteredOn(asked.told()::contains)
                    .isEqualTo(row.get(column).equals("Yes") ? words : List.of());
        });
        assertThat(asked.fields()).isSubsetOf(FIELDS);
    }

    /** So the words that the others never heard are there to be found. */
    @Test
    void aKeyLearnsItAll() {
        String told = new EveryQuestion(SERVICE, Tokens.READ_KEY, List.of("me", "critic"), RESOURCES).told();

        assertThat(WORDS_OF_ROW.values().stream().flatMap(List::stream)).allMatch(told::contains);
    }

    @Test
    void aKindOfAnswerWithNoRuleIsNotSent() {
        Disclosure disclosure = new Disclosure(
                new Policy(Caller.NOBODY, SERVICE.settings().types(), new MissingTypes()), new Query.StatusQuery(null));

        assertThat(List.of(
                        new Answers.Warmed(1),
                        new EncodedJson(Buffer.buffer("{}")),
                        new Page<>(List.of("a line"), null, true)))
                .allSatisfy(answer ->
                        assertThatThrownBy(() -> disclosure.cut(answer)).hasMessageContaining("no rule"));
    }

    private static void storeHidden(String id, String word, String owner, String attribute, Object value) {
        SERVICE.api()
                .batch(List.of(
                        op("like", "post", id, word + "-fan", "reaction", word + "-mood"),
                        set("post", id, "owner", owner, "parent", "shared", attribute, value)));
    }

    private static JsonObject set(String type, String id, Object... attributes) {
        JsonObject op = op("set", type, id, "", attributes);
        op.remove("user");
        return op;
    }

    private static List<String> wordsOf(String row) {
        return WORDS_OF_ROW.entrySet().stream()
                .filter(each -> row.startsWith(each.getKey()))
                .findAny()
                .orElseThrow()
                .getValue();
    }

    private static List<List<String>> table() throws IOException {
        return Files.readAllLines(Path.of("docs/rights.md")).stream()
                .dropWhile(line -> !line.startsWith("| What | End user |"))
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> List.of(line.substring(1).strip().split(" *\\| *")))
                .toList();
    }
}
