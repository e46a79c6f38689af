package dev.plaudit.bus;

import static dev.plaudit.testing.Client.op;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.plaudit.model.Answers;
import dev.plaudit.model.Change;
import dev.plaudit.model.Liked;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.TestService;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.ReplyException;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EventBusTest {
    @AutoClose
    private static final TestService SERVICE = TestService.start(
            "types: {post: {reactions: [like, love]}, story: {reactions: [❤️, clap], perUser: 2, maxAmount: 9, lateWrites: 1d}}");

    private final Client api = SERVICE.api();
    private final LikeService likes = LikeService.createProxy(SERVICE.vertx());

    @Test
    void aJsonMessageGetsTheAnswerOfRest() {
        JsonObject like = JsonObject.of("type", "post", "id", 7, "user", "u", "durable", true);
        assertThat(ask("like", like).getMap()).containsEntry("id", "7").containsEntry("changed", true);
        assertThat(ask("like", like)).isEqualTo(api.like("post", "7", "u"));
        assertThat(ask("likers", JsonObject.of("type", "post", "id", "7", "limit", 1)))
                .isEqualTo(api.get("/v1/resources/post/7/likes?limit=1"));
        assertThat(ask("status", null).getString("redis")).isEqualTo("up");
    }

    @Test
    void aRefusalCarriesTheStatusAndTheDetail() {
        assertRefused(() -> ask("dance", new JsonObject()), "action must be one of like, unlike");
        assertRefused(
                () -> SERVICE.vertx()
                        .eventBus()
                        .request(Addresses.LIKES, new JsonObject())
                        .await(),
                "action must be");
        assertRefused(() -> ask("like", "text"), "the body must be a JSON object");
        assertRefused(() -> ask("user", JsonObject.of("user", 2.9)), "user must be a string or an integer");
        assertRefused(() -> ask("user", JsonObject.of("user", "u", "colour", "red")), "colour is not a field");
        assertRefused(() -> likes.like("post", "1", "u", "hate", null, false).await(), "reaction must be one of");
    }

    @Test
    void realChangesArePublishedAsTheLogHasThem() {
        Queue<JsonObject> heard = new ConcurrentLinkedQueue<>();
        SERVICE.vertx()
                .eventBus()
                .<JsonObject>consumer(
                        Addresses.CHANGES, message -> heard.addAll(Client.objects(message.body(), "changes")));
        api.batch(List.of(
                op("like", "post", "news", "u", "owner", "o"),
                op("like", "post", "news", "u"),
                op("like", "post", "news", "u", "reaction", "love"),
                op("unlike", "post", "news", "u")));

        List<JsonObject> logged = api.events("&id=news");
        assertThat(Client.strings(logged, "op")).endsWith("like", "react", "unlike");
        await().untilAsserted(() -> assertThat(heard)
                .filteredOn(change -> change.getString("id").equals("news"))
                .containsExactlyElementsOf(logged));
    }

    @Test
    void theProxyWritesAndReadsInRecords() {
        String start = likes.events("now", 1, 0).await().next();
        Profile profile = likes.profile("fan", "A Fan", null, false).await();
        Answers.Receipt receipt =
                likes.like("post", "typed", "fan", "love", "writer", true).await();
        Moment at = receipt.stance().likedAt();
        Liker liker = new Liker("fan", "love", at, profile, null);

        assertThat(receipt.changed()).isTrue();
        assertThat(receipt.summary().reactions()).isEqualTo(Map.of("love", 1L));
        assertThat(likes.summary("post", "typed", "fan").await())
                .isEqualTo(new Answers.View(receipt.summary(), receipt.stance(), null, "writer", true, null, null));
        assertThat(likes.feed("post", List.of("typed", "none"), null).await().items())
                .map(item -> item.summary().count())
                .containsExactly(1L, 0L);
        assertThat(likes.lookup(List.of(new Resource("post", "typed")), null, new JsonObject())
                        .await()
                        .items()
                        .get(0)
                        .likers())
                .containsExactly(liker);
        assertThat(likes.likers("post", "typed", null, 10, null).await().items())
                .containsExactly(liker);
        assertThat(likes.history("fan", null, "oldest", 10, null).await().items())
                .containsExactly(new Liked("post", "typed", "love", at, null));
        assertThat(likes.user("writer").await().received()).isEqualTo(1);
        await().untilAsserted(
                        () -> assertThat(likes.top("post", "all", 100).await().items())
                                .contains(new Answers.Ranked("post", "typed", 1, 1)));
        assertThat(likes.events(start, 10, 0).await().items()).map(Change::op).contains(Change.Op.LIKE);
        assertThat(likes.owner("post", "typed", "heir", false).await().owner()).isEqualTo("heir");
        assertThat(likes.unlike("post", "typed", "fan", false).await().stance()).isEqualTo(Stance.NONE);
    }

    @Test
    void theProxyBatchesAndAdministers() {
        List<JsonObject> ops = List.of(op("like", "doomed", "1", "a"), op("like", "doomed", "2", "b"));
        assertThat(likes.batch(ops, "import", false).await().getJsonArray("results"))
                .hasSize(2);
        assertThat(likes.merge("a", "c").await().moved()).isEqualTo(1);
        assertThat(likes.erase("c").await().removed()).isEqualTo(1);
        assertThat(likes.remove("doomed", "2").await().removed()).isEqualTo(1);
    }

    @Test
    void theProxyReactsSetsAndLists() {
        Answers.View set = likes.set(
                        "story", "s", JsonObject.of("owner", "teller", "parent", "book", "base", 10), false)
                .await();
        assertThat(set.parent()).isEqualTo("book");
        likes.addReaction("story", "s", "reader", "❤", null, null, null, false).await();
        Answers.Receipt clapped = likes.addReaction("story", "s", "reader", "clap", 4, null, null, true)
                .await();
        assertThat(clapped.stance().chosen()).containsExactly(Map.entry("❤️", 1), Map.entry("clap", 4));
        assertThat(clapped.summary().score()).isEqualTo(15);
        String earlier = Moment.now().minus(Duration.ofHours(1)).toString();
        assertThat(likes.removeReaction("story", "s", "reader", "clap", earlier, false)
                        .await()
                        .superseded())
                .isTrue();

        assertThat(likes.topOwners("unliked", null, 5).await().items()).isEmpty();
        assertThat(likes.ranking("story", "book", null, "score", "reader", 5, null)
                        .await()
                        .items())
                .containsExactly(new Answers.Item(clapped.summary(), clapped.stance(), null, null, null));
        assertThat(likes.received("teller", "story", earlier, 5, null).await().items())
                .containsExactly(new Answers.Received(
                        clapped.summary(), List.of(clapped.stance().by("reader")), 1L));
        await().untilAsserted(() -> assertThat(List.of(
                        likes.series("story", "s", earlier, null, "hour").await(),
                        likes.userSeries("teller", null, earlier, null, null).await()))
                .allMatch(series -> series.items().stream()
                                .mapToLong(Answers.SeriesStep::likes)
                                .sum()
                        == 1));

        assertThat(likes.set("story", "s", JsonObject.of("parent", null), false).await())
                .extracting(Answers.View::owner, Answers.View::parent)
                .containsExactly("teller", null);
        assertRefused(
                () -> likes.set("story", "s", JsonObject.of("base", -1), false).await(), "base must be");
    }

    @Test
    void theProxyModerates() {
        api.like("moderated", "old", "spammer");
        assertThat(likes.mergeResource("moderated", "old", "new").await().moved())
                .isEqualTo(1);
        assertThat(likes.block("spammer", true).await().hidden()).isEqualTo(1);
        assertThat(likes.user("spammer").await().blocked()).isTrue();
        assertThatThrownBy(() -> likes.like("moderated", "new", "spammer", null, null, false)
                        .await())
                .isInstanceOfSatisfying(
                        ReplyException.class,
                        failure -> assertThat(failure.failureCode()).isEqualTo(403));
        assertThat(likes.unblock("spammer").await().restored()).isEqualTo(1);
    }

    @Test
    void reactionsAndAttributesArePublishedAsTheLogHasThem() {
        Queue<Change> heard = new ConcurrentLinkedQueue<>();
        SERVICE.vertx()
                .eventBus()
                .<JsonObject>consumer(Addresses.CHANGES, message -> heard.addAll(Replies.changes(message.body())));
        api.batch(List.of(
                op("addReaction", "story", "told", "u", "reaction", "❤", "amount", 2),
                op("addReaction", "story", "told", "u", "reaction", "clap"),
                op("unlike", "story", "told", "u"),
                op("unlike", "story", "told", "u")));
        ask("set", JsonObject.of("type", "story", "id", "told", "locked", true, "base", 3, "parent", null));

        List<Change> logged = Replies.changes(JsonObject.of("changes", new JsonArray(api.events("&id=told"))));
        assertThat(logged)
                .map(Change::op, Change::chosen, Change::previous, Change::base)
                .containsExactly(
                        tuple(Change.Op.LIKE, Map.of("❤️", 2), null, null),
                        tuple(Change.Op.REACT, Map.of("❤️", 2, "clap", 1), Map.of("❤️", 2), null),
                        tuple(Change.Op.UNLIKE, null, Map.of("❤️", 2, "clap", 1), null),
                        tuple(Change.Op.OWNER, null, null, 3L));
        await().untilAsserted(() -> assertThat(heard)
                .filteredOn(change -> change.id().equals("told"))
                .containsExactlyElementsOf(logged));
    }

    private static JsonObject ask(String action, Object body) {
        return SERVICE.vertx()
                .eventBus()
                .<JsonObject>request(Addresses.LIKES, body, new DeliveryOptions().addHeader("action", action))
                .await()
                .body();
    }

    private static void assertRefused(Runnable request, String detail) {
        assertThatThrownBy(request::run)
                .hasMessageContaining(detail)
                .isInstanceOfSatisfying(
                        ReplyException.class,
                        failure -> assertThat(failure.failureCode()).isEqualTo(400));
    }
}
