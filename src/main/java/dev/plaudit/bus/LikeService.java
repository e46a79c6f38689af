package dev.plaudit.bus;

import dev.plaudit.model.Answers;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import io.vertx.codegen.annotations.GenIgnore;
import io.vertx.codegen.annotations.ProxyGen;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.eventbus.DeliveryOptions;
import io.vertx.core.eventbus.ReplyException;
import io.vertx.core.eventbus.ReplyFailure;
import io.vertx.core.json.JsonObject;
import io.vertx.serviceproxy.ServiceProxyBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plaudit for callers on the JVM. Each method is one JSON message to {@link Addresses#LIKES}: its name is the action and
 * its parameters' names are the fields. A null leaves a field to its default. A refusal is a {@link ReplyException}
 * whose failure code is the HTTP status.
 */
@ProxyGen
public interface LikeService {
    static LikeService createProxy(Vertx vertx) {
        return new ServiceProxyBuilder(vertx)
                .setAddress(Addresses.LIKES)
                // Longer than the longest wait for events.
                .setOptions(new DeliveryOptions().setSendTimeout(40_000))
                .build(LikeService.class);
    }

    /** @param durable whether to answer only when MySQL holds the result */
    Future<Answers.Receipt> like(
            String type, String id, String user, @Nullable String reaction, @Nullable String owner, boolean durable);

    Future<Answers.Receipt> unlike(String type, String id, String user, boolean durable);

    /**
     * @param amount null leaves it as it is, or makes it 1
     * @param at when the user acted, in RFC 3339, on a type with {@code lateWrites}
     */
    Future<Answers.Receipt> addReaction(
            String type,
            String id,
            String user,
            String reaction,
            @Nullable Integer amount,
            @Nullable String owner,
            @Nullable String at,
            boolean durable);

    Future<Answers.Receipt> removeReaction(
            String type, String id, String user, String reaction, @Nullable String at, boolean durable);

    Future<Answers.View> owner(String type, String id, String owner, boolean durable);

    /**
     * Sent as a batch of one, since here a null clears its attribute.
     *
     * @param attributes as in the body of REST's {@code PATCH}
     */
    @GenIgnore
    default Future<Answers.View> set(String type, String id, JsonObject attributes, boolean durable) {
        JsonObject op = attributes.copy().put("op", "set").put("type", type).put("id", id);
        return batch(List.of(op), null, durable).map(answer -> {
            JsonObject result = answer.getJsonArray("results").getJsonObject(0);
            JsonObject problem = result.getJsonObject("error");
            if (problem != null) {
                throw new ReplyException(
                        ReplyFailure.RECIPIENT_FAILURE, problem.getInteger("status"), problem.getString("detail"));
            }
            return Replies.view(result);
        });
    }

    Future<Profile> profile(String user, String name, @Nullable String avatarUrl, boolean durable);

    /** The ops and their results are of several kinds, and stay JSON, as in REST. */
    Future<JsonObject> batch(List<JsonObject> ops, @Nullable String source, boolean durable);

    Future<Answers.View> summary(String type, String id, @Nullable String viewer);

    Future<Answers.Feed> feed(String type, List<String> id, @Nullable String viewer);

    /** @param likers {@code limit}, {@code order} and {@code among}, as in REST */
    Future<Answers.Feed> lookup(List<Resource> resources, @Nullable String viewer, @Nullable JsonObject likers);

    Future<Replies.LikerPage> likers(
            String type, String id, @Nullable String order, int limit, @Nullable String cursor);

    Future<Answers.Totals> user(String user);

    Future<Replies.HistoryPage> history(
            String user, @Nullable String type, @Nullable String order, int limit, @Nullable String cursor);

    Future<Answers.Ranking> top(String type, @Nullable String window, int limit);

    Future<Answers.OwnerRanking> topOwners(String type, @Nullable String window, int limit);

    /** With neither {@code parent} nor {@code owner}, it covers the type. */
    Future<Replies.RankingPage> ranking(
            String type,
            @Nullable String parent,
            @Nullable String owner,
            @Nullable String by,
            @Nullable String viewer,
            int limit,
            @Nullable String cursor);

    Future<Replies.ReceivedPage> received(
            String user, @Nullable String type, @Nullable String since, int limit, @Nullable String cursor);

    Future<Answers.Series> series(String type, String id, String from, @Nullable String to, @Nullable String step);

    Future<Answers.Series> userSeries(
            String user, @Nullable String type, String from, @Nullable String to, @Nullable String step);

    /** @param wait seconds to wait for a change if there is none yet */
    Future<Answers.Log> events(@Nullable String after, int limit, int wait);

    Future<Answers.Removed> remove(String type, String id);

    Future<Answers.Removed> erase(String user);

    Future<Answers.Moved> merge(String user, String into);

    Future<Answers.Moved> mergeResource(String type, String id, String into);

    Future<Answers.Hidden> block(String user, boolean hide);

    Future<Answers.Restored> unblock(String user);
}
