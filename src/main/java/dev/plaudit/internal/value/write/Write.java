package dev.plaudit.internal.value.write;

import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Profile;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Word;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One op, alone or in a batch. It keeps this shape from the request to the rules. */
public sealed interface Write {
    /** Null for an op that belongs to no type. */
    default @Nullable Resource resource() {
        return null;
    }

    /** What the rules decide. */
    sealed interface OnResource extends Write permits OfUser, SetAttributes, AdminWrite {
        @Override
        Resource resource();
    }

    /** An op on one user's like. */
    sealed interface OfUser extends OnResource
            permits Like,
                    Unlike,
                    AdminWrite.OfHolding,
                    AdminWrite.Deliver,
                    AdminWrite.ImportHidden,
                    AdminWrite.HideLike,
                    AdminWrite.EraseLike {
        String user();

        /** When the user acted, if the caller said. */
        default @Nullable Moment at() {
            return null;
        }
    }

    /**
     * @param reaction null takes the type's first, and leaves an existing like as it is
     * @param likedAt backdates a new like
     * @param keepsOthers whether the reaction joins the user's others, or replaces them
     * @param amount 0 leaves it as it is, or makes it 1
     */
    record Like(
            Resource resource,
            String user,
            @Nullable String reaction,
            @Nullable String owner,
            @Nullable Moment likedAt,
            @Override @Nullable Moment at,
            boolean keepsOthers,
            int amount)
            implements OfUser {
        public Like(
                Resource resource,
                String user,
                @Nullable String reaction,
                @Nullable String owner,
                @Nullable Moment likedAt) {
            this(resource, user, reaction, owner, likedAt, null, false, 0);
        }
    }

    /** @param reaction the one to take away, or null for all */
    record Unlike(
            Resource resource,
            String user,
            @Nullable String reaction,
            @Nullable Moment at) implements OfUser {
        public Unlike(Resource resource, String user) {
            this(resource, user, null, null);
        }
    }

    /**
     * Changes the attributes that it names.
     *
     * @param owner the new value, if it is named; null clears it
     * @param expectedOwner if set, the owner changes only from this one
     *
     */
    record SetAttributes(
            Resource resource,
            Set<Attribute> named,
            @Nullable String owner,
            Attributes values,
            @Nullable String expectedOwner)
            implements OnResource {
        public static SetAttributes ofOwner(Resource resource, @Nullable String owner) {
            return replacingOwner(resource, null, owner);
        }

        public static SetAttributes replacingOwner(
                Resource resource, @Nullable String expected, @Nullable String owner) {
            return new SetAttributes(resource, Set.of(Attribute.OWNER), owner, Attributes.NONE, expected);
        }

        public static SetAttributes clearing(Resource resource) {
            return new SetAttributes(resource, Set.of(Attribute.values()), null, Attributes.NONE, null);
        }
    }

    enum Attribute implements Word {
        OWNER,
        PARENT,
        BASE,
        LOCKED,
        SCOPE,
        TRASHED,
        CREATED_AT {
            @Override
            public String word() {
                return "createdAt";
            }
        }
    }

    record SetProfile(String user, Profile profile) implements Write {}

    /** Keeps the place of an op that will not run, so that it fails no other. */
    record Refused(Problem problem) implements Write {}
}
