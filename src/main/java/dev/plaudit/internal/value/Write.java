package dev.plaudit.internal.value;

import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import org.jspecify.annotations.Nullable;

/** One op, alone or in a batch. */
public sealed interface Write {
    /** Null for an op that belongs to no type. */
    default @Nullable Resource resource() {
        return null;
    }

    /** @param likedAt backdates a new like */
    record Like(
            Resource resource,
            String user,
            @Nullable String reaction,
            @Nullable String owner,
            @Nullable Moment likedAt) implements Write {}

    record Unlike(Resource resource, String user) implements Write {}

    /** @param owner null leaves the resource with none */
    record SetOwner(Resource resource, @Nullable String owner) implements Write {}

    record SetProfile(String user, Profile profile) implements Write {}

    /** Keeps the place of an op that will not run, so that it fails no other. */
    record Refused(Problem problem) implements Write {}
}
