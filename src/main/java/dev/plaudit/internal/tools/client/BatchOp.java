package dev.plaudit.internal.tools.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import org.jspecify.annotations.Nullable;

/** An op in the form that POST /v1/batch takes. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "op")
@JsonSubTypes({
    @JsonSubTypes.Type(value = BatchOp.LikeOp.class, name = "like"),
    @JsonSubTypes.Type(value = BatchOp.UnlikeOp.class, name = "unlike"),
    @JsonSubTypes.Type(value = BatchOp.OwnerOp.class, name = "owner"),
    @JsonSubTypes.Type(value = BatchOp.DisownOp.class, name = "disown"),
    @JsonSubTypes.Type(value = BatchOp.ProfileOp.class, name = "profile")
})
public sealed interface BatchOp {
    /** What it changes. A profile counts as a resource of its own. */
    Resource resource();

    default String toJson() {
        return io.vertx.core.json.Json.encode(this);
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
        String user();
    }

    record LikeOp(
            String type,
            String id,
            String user,
            @Nullable String reaction,
            @Nullable String owner,
            @Nullable Moment likedAt)
            implements UserOp {}

    record UnlikeOp(String type, String id, String user) implements UserOp {}

    record OwnerOp(String type, String id, String owner) implements ResourceOp {}

    record DisownOp(String type, String id) implements ResourceOp {}

    record ProfileOp(String user, String name, @Nullable String avatarUrl) implements BatchOp {
        @Override
        public Resource resource() {
            return Resource.profileOf(user);
        }
    }
}
