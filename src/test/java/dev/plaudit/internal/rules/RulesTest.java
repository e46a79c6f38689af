package dev.plaudit.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.Requester;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.EditBuilder;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.Transfer;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.testing.TestService;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules need no server. A choice is written as {@code up} or {@code clap=3 wow}. */
class RulesTest {
    private static final Resource POST = new Resource("post", "1");
    private static final Moment NOW = Moment.parse("2026-01-10T00:00:00Z");
    private static final Moment HOUR_AGO = NOW.minus(Duration.ofHours(1));

    private final Map<String, UserState> users = new HashMap<>();
    private final Map<String, BlockState> blocks = new HashMap<>();
    private TypeRules type = type("");
    private Tally tally = Tally.NONE.atVersion(100);
    private Author author = new Author(WriteOrigin.BACKEND, Requester.BACKEND, true);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # settings                 | had        | op             | becomes
                                       |            | like           | LIKED up
                                       | down       | like           | UNCHANGED down
                                       | down       | like up        | REACTED up
                                       | down       | add up         | REACTED up
                                       | down       | remove up      | UNCHANGED down
                                       | down       | remove down    | UNLIKED
                                       |            | unlike         | UNCHANGED
            perUser: 2                 | down       | add up         | REACTED down up
            perUser: 2                 | down up    | add wow        | limit_reached
            perUser: 2                 | down up    | like up        | REACTED up
            perUser: 2, maxAmount: 5   | down up wow | add wow 2     | REACTED down up wow=2
            maxAmount: 5               | up=3       | add up         | UNCHANGED up=3
            maxAmount: 5               | up=3       | add up 5       | REACTED up=5
            maxAmount: 5               | up=3       | add up 6       | invalid_request
            maxAmount: 5               | up=30      | add up 30      | UNCHANGED up=30
            maxAmount: 5               | up=30      | add up 20      | REACTED up=20
            maxAmount: 5               | up=30      | add up 31      | invalid_request
            maxAmount: 5               | up=30      | add down 30    | invalid_request
            """)
    void anOpChangesAChoice(String settings, String had, String op, String becomes) {
        type = type(settings);
        has("ann", had);

        assertThat(run(op(op))).isEqualTo(becomes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # settings                        | state            | had  | op        | end user  | key
                                              | locked           |      | like      | locked    | locked
                                              | locked           | up   | like      | UNCHANGED up | UNCHANGED up
                                              | locked           | up   | unlike    | UNLIKED   | UNLIKED
                                              | blocked locked   |      | like      | blocked   | blocked
                                              | blocked          | up   | unlike    | UNLIKED   | UNLIKED
                                              | trashed          |      | like      | not_found | trashed
                                              | trashed          | up   | unlike    | not_found | UNLIKED
                                              | scope            | up   | like      | forbidden | UNCHANGED up
                                              | scope trashed    | up   | unlike    | forbidden | UNLIKED
                                              | ownScope         |      | like      | LIKED up  | LIKED up
                                              | frozen           | up   | unlike    | unavailable | unavailable
                                              | thawed           | up   | unlike    | UNLIKED   | UNLIKED
            registered: true                  |                  |      | like      | not_found | LIKED up
            registered: true                  | owned            |      | like      | LIKED up  | LIKED up
            selfLikes: false                  | owned            |      | like      | forbidden | forbidden
            undoWithin: 5m                    |                  | up   | unlike    | too_late  | UNLIKED
            undoWithin: 5m                    |                  | up   | like down | too_late  | REACTED down
            undoWithin: 5m, perUser: 2        |                  | up   | add down  | REACTED up down | REACTED up down
            undoWithin: 5m, maxAmount: 5      |                  | up=3 | add up 2  | too_late  | REACTED up=2
            undoWithin: 5m, maxAmount: 5      |                  | up=3 | add up 4  | REACTED up=4 | REACTED up=4
            undoWithin: 2h                    |                  | up   | unlike    | UNLIKED   | UNLIKED
            """)
    void whoIsRefusedWhat(String settings, String state, String had, String op, String forEndUser, String forKey) {
        type = type(settings);
        has("ann", had);
        words(state).forEach(this::become);

        assertThat(run(op(op))).isEqualTo(forKey);
        author = new Author(WriteOrigin.END_USER, new Requester(false, Set.of("club"), null), true);
        assertThat(run(op(op))).isEqualTo(forEndUser);
    }

    @Test
    void onlyANewLikeNeedsAnAllowance() {
        author = new Author(WriteOrigin.END_USER, Requester.BACKEND, false);
        assertThat(run(op("like"))).isEqualTo("NEEDS_ALLOWANCE");
        has("ann", "down");
        assertThat(run(op("like up"))).isEqualTo("REACTED up");
    }

    @Test
    void aLateWriteLosesToALaterOneAndAnUnlikeWinsATie() {
        type = type("lateWrites: 7d");
        Write.OnResource like = new Write.Like(POST, "ann", null, null, null, HOUR_AGO, false, 0);
        Write.OnResource unlike = new Write.Unlike(POST, "ann", null, HOUR_AGO);

        assertThat(run(like, unlike)).isEqualTo("UNLIKED");
        assertThat(run(unlike, like)).isEqualTo("SUPERSEDED");
        assertThat(run(op("like"), unlike)).isEqualTo("SUPERSEDED up");
    }

    @Test
    void listedReactionsAlwaysHaveRoomAndOthersShareTheRest() {
        type = type("anyReaction: true");
        IntStream.range(0, 96).forEach(n -> has("u" + n, "r" + n));
        assertThat(run(op("like last"))).isEqualTo("LIKED last");

        has("u96", "r96");
        assertThat(run(op("like another"))).isEqualTo("limit_reached");
        assertThat(run(op("like r5"))).isEqualTo("LIKED r5");
        assertThat(run(new Write.Like(POST, "u5", "another", null, null))).isEqualTo("REACTED another");

        IntStream.range(97, 100).forEach(n -> has("u" + n, "r" + n));
        assertThat(run(op("like down"))).isEqualTo("LIKED down");
        Transfer.Contents unfitting = new Transfer.Contents(Stance.of("another", HOUR_AGO), null, 0, null, null);
        assertThat(run(new AdminWrite.Deliver(new Transfer(POST, "ann", 1, unfitting), 100)))
                .isEqualTo("LIKED up");
    }

    @Test
    void aLikeGoesWhenItsUserBecomesTheOwnerByAnyRoute() {
        type = type("selfLikes: false");
        has("ann", "up");
        Transfer.Contents owner = new Transfer.Contents(null, null, 0, "ann", Attributes.NONE);

        assertThat(List.of(
                        Write.SetAttributes.ofOwner(POST, "ann"),
                        new Write.Like(POST, "bob", null, "ann", null),
                        new Write.Like(POST, "ann", null, "ann", null),
                        new AdminWrite.Deliver(new Transfer(POST, Transfer.OF_ATTRIBUTES, 1, owner), 100)))
                .allSatisfy(op -> assertThat(draft(op).effects())
                        .contains(new Effect.LikeChange(
                                Change.Source.ADMIN, "ann", Map.of("up", 1), Map.of(), HOUR_AGO)));
    }

    @Test
    void whatASnapshotShowedIsNotUsedOnceTheUserHasChanged() {
        AdminWrite.Holding hidden = new AdminWrite.Holding(POST, "ann", Stance.of("up", HOUR_AGO), 0, 50);
        Transfer transfer = new Transfer(POST, "ann", 1, new Transfer.Contents(hidden.hidden(), null, 0, null, null));
        List<AdminWrite> ops = List.of(
                new AdminWrite.RestoreLike(hidden),
                new AdminWrite.MoveToUser(hidden, "bob"),
                new AdminWrite.MoveToResource(hidden, "2", 1),
                new AdminWrite.Deliver(transfer, 50));

        assertThat(ops).allSatisfy(op -> assertThat(run(op, op)).startsWith("OUTDATED"));
        assertThat(ops).allSatisfy(op -> assertThat(draft(op).effects()).isNotEmpty());
        users.put("ann", UserState.of(Stance.NONE, 0, 51));
        assertThat(ops).allSatisfy(op -> assertThat(draft(op).effects()).isEmpty());
    }

    /** The script adds the gains to its counters one by one, and the flush replays the effects. The two must agree. */
    @Test
    void theGainsGiveTheSameReactionsInTheSameOrderAsTheEffects() {
        type = type("perUser: 2, maxAmount: 3, anyReaction: true");
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            Draft draft = draft(Stream.generate(() -> randomOp(random))
                    .limit(1 + random.nextInt(8))
                    .toArray(Write.OnResource[]::new));
            Map<String, Long> counted = new LinkedHashMap<>(tally.reactions());
            Map<String, Long> amounts = new HashMap<>(tally.amounts());
            for (Draft.ReactionGain gain : draft.gains()) {
                counted.merge(gain.reaction(), (long) gain.users(), Long::sum);
                amounts.merge(gain.reaction(), (long) gain.amount(), Long::sum);
                counted.remove(gain.reaction(), 0L);
                amounts.keySet().retainAll(counted.keySet());
            }
            EditBuilder edit = new EditBuilder(POST, 0, 0, tally, null);
            draft.replay(edit, tally.version());
            tally = edit.tally();
            draft.users()
                    .forEach((user, state) -> users.put(user, UserState.of(Choices.stance(state.choice(), NOW), 0, 0)));

            assertThat(counted).containsExactlyEntriesOf(tally.reactions());
            assertThat(amounts).isEqualTo(tally.amounts());
            assertThat(users.values()).filteredOn(UserState::likes).hasSize((int) tally.count());
            counted.forEach((reaction, number) -> assertThat(users.values())
                    .filteredOn(user -> user.choice().containsKey(reaction))
                    .hasSize(number.intValue()));
        }
    }

    private static Write.OnResource randomOp(Random random) {
        String user = "u" + random.nextInt(3);
        String reaction = "r" + random.nextInt(4);
        return random.nextInt(3) == 0
                ? new Write.Unlike(POST, user, random.nextBoolean() ? null : reaction, null)
                : new Write.Like(POST, user, reaction, null, null, null, random.nextBoolean(), random.nextInt(4));
    }

    /** What became of the last op: its problem's code, or its outcome and its user's choice. */
    private String run(Write.OnResource... ops) {
        OpResult last = draft(ops)
                .replay(new EditBuilder(POST, 0, 0, tally, null), NOW.micros())
                .get(ops.length - 1);
        if (last instanceof Decision.Refusal refusal) {
            return refusal.problem().code();
        }
        StringBuilder text = new StringBuilder(last.orThrow().outcome().name());
        Choices.of(last.orThrow().stance())
                .forEach(
                        (reaction, amount) -> text.append(' ').append(reaction).append(amount > 1 ? "=" + amount : ""));
        return text.toString();
    }

    private Draft draft(Write.OnResource... ops) {
        List<String> named =
                Stream.of(ops).flatMap(op -> Rules.usersOf(op, type).stream()).toList();
        Draft draft = new Draft(
                List.of(ops),
                new Situation(
                        type,
                        tally,
                        user -> users.getOrDefault(user, UserState.NONE),
                        user -> blocks.getOrDefault(user, BlockState.NONE),
                        author,
                        NOW));
        assertThat(named)
                .as("the users whose state is read for these ops")
                .containsAll(draft.users().keySet());
        return draft;
    }

    private void has(String user, String text) {
        Map<String, Integer> choice = new LinkedHashMap<>();
        words(text).stream()
                .map(each -> (each + "=1").split("=", -1))
                .forEach(parts -> choice.put(parts[0], Integer.parseInt(parts[1])));
        users.put(user, UserState.of(Choices.stance(choice, HOUR_AGO), 0, 1));
        tally = tally.changed(100, Map.of(), choice);
    }

    private void become(String state) {
        Attributes set = tally.attributes();
        switch (state) {
            case "blocked" -> blocks.put("ann", BlockState.BLOCKED);
            case "owned" -> tally = tally.withAttributes(100, "ann", set);
            case "locked" -> tally = tally.withAttributes(100, null, set.withLocked(true));
            case "trashed" -> tally = tally.withAttributes(100, null, set.withTrashed(true));
            case "frozen", "thawed" ->
                tally = tally.withFreeze(100, state.equals("frozen") ? NOW.plus(Duration.ofSeconds(1)) : NOW);
            default ->
                tally = tally.withAttributes(100, null, set.withScope(state.equals("ownScope") ? "club" : "staff"));
        }
    }

    private static Write.OnResource op(String text) {
        List<String> words = words(text);
        String reaction = words.size() > 1 ? words.get(1) : null;
        return List.of("unlike", "remove").contains(words.get(0))
                ? new Write.Unlike(POST, "ann", reaction, null)
                : new Write.Like(
                        POST,
                        "ann",
                        reaction,
                        null,
                        null,
                        null,
                        words.get(0).equals("add"),
                        words.size() > 2 ? Integer.parseInt(words.get(2)) : 0);
    }

    private static List<String> words(String text) {
        return text == null ? List.of() : List.of(text.split(" ", -1));
    }

    private static TypeRules type(String settings) {
        String yaml = "types: {post: {reactions: [up, down, wow], %s}}".formatted(settings == null ? "" : settings);
        return new TypeCatalog(Settings.parse(
                                yaml, TestService.environment("redis://unused", "mysql://unused:unused@unused/unused"))
                        .types())
                .of("post");
    }
}
