package dev.plaudit.internal.tools.client;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import io.vertx.core.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An op in the form that POST /v1/batch takes. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "op")
@JsonSubTypes({
    @JsonSubTypes.Type(value = BatchOp.LikeOp.class, name = "like"),
    @JsonSubTypes.Type(value = BatchOp.UnlikeOp.class, name = "unlike"),
    @JsonSubTypes.Type(value = BatchOp.AddReactionOp.class, name = "addReaction"),
    @JsonSubTypes.Type(value = BatchOp.RemoveReactionOp.class, name = "removeReaction"),
    @JsonSubTypes.Type(value = BatchOp.SetOp.class, name = "set"),
    @JsonSubTypes.Type(value = BatchOp.ProfileOp.class, name = "profile")
})
public sealed interface BatchOp extends ImportOp {
    /** What it changes. A profile counts as a resource of its own. */
    Resource resource();

    @Override
    default String toJson() {
        return Json.encode(this);
    }

    /** Names one user's like of one resource, for sorting. No id holds a tab. */
    static String likeKey(String type, String id, String user) {
        return type + '\t' + id + '\t' + user;
    }

    sealed interface ResourceOp extends BatchOp {
        String type();

        String id();

        @Override
        default Resource resource() {
            return new Resource(type(), id());
        }
    }

    /** An op on one user's like. */
    sealed interface UserOp extends ResourceOp {
        static UserOp fromJson(String json) {
            return Json.decodeValue(json, UserOp.class);
        }

        String user();

        @Nullable
        String reaction();

        /** When the user acted. */
        @Nullable
        Moment at();

        default String likeKey() {
            return BatchOp.likeKey(type(), id(), user());
        }

        /** Orders ops as the service does: by {@code at}, and at equal times an unlike last. With no time, it is 0. */
        default long stamp() {
            Moment at = at();
            return at == null ? 0 : 2 * at.micros() + (this instanceof AddingOp ? 0 : 1);
        }
    }

    /** An op after which the user has a like. */
    sealed interface AddingOp extends UserOp {
        @Nullable
        String owner();

        @Nullable
        Moment likedAt();
    }

    record LikeOp(
            String type,
            String id,
            String user,
            @Nullable String reaction,
            @Nullable String owner,
            @Nullable Moment likedAt,
            @Nullable Moment at)
            implements AddingOp {

        /** Adds one reaction to whatever else the user has. */
        public AddReactionOp adding(String added, @Nullable Integer amount) {
            return new AddReactionOp(type, id, user, added, amount, owner, likedAt, at);
        }

        /** The ops that leave the user with exactly these reactions and amounts, in this order, whatever they had. */
        public List<UserOp> choosing(Map<String, Integer> chosen) {
            List<UserOp> ops = new ArrayList<>();
            ops.add(new LikeOp(type, id, user, chosen.keySet().iterator().next(), owner, likedAt, at));
            chosen.forEach((added, amount) -> ops.add(adding(added, amount)));
            return ops;
        }
    }

    record AddReactionOp(
            String type,
            String id,
            String user,
            String reaction,
            @Nullable Integer amount,
            @Nullable String owner,
            @Nullable Moment likedAt,
            @Nullable Moment at)
            implements AddingOp {}

    record UnlikeOp(
            String type, String id, String user, @Nullable Moment at) implements UserOp {
        @Override
        public @Nullable String reaction() {
            return null;
        }
    }

    record RemoveReactionOp(
            String type,
            String id,
            String user,
            String reaction,
            @Nullable Moment at) implements UserOp {}

    /** @param attributes those to change, where null clears one */
    record SetOp(String type, String id, @JsonAnyGetter Map<String, @Nullable Object> attributes)
            implements ResourceOp {

        /** The op for some of the attributes, if there are any. */
        public Optional<SetOp> only(Predicate<@Nullable Object> values) {
            Map<String, @Nullable Object> some = new LinkedHashMap<>(attributes);
            some.values().removeIf(values.negate());
            return some.isEmpty() ? Optional.empty() : Optional.of(new SetOp(type, id, some));
        }
    }

    record ProfileOp(String user, String name, @Nullable String avatarUrl) implements BatchOp {
        @Override
        public Resource resource() {
            return Resource.profileOf(user);
        }
    }
}
