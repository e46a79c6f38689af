package dev.plaudit.model;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One op, alone or in a batch. */
public sealed interface Write {

    /** @param likedAt backdates a new like */
    record Like(
            Resource resource,
            String user,
            @Nullable String reaction,
            @Nullable String owner,
            @Nullable Moment likedAt) implements Write {
        /** How far the clock that stamped an exported like may be ahead of this node's. */
        private static final Duration SKEW = Duration.ofSeconds(1);

        static Like from(Fields fields) {
            return from(fields, null);
        }

        private static Like from(Fields fields, @Nullable Moment likedAt) {
            return new Like(
                    Resource.from(fields),
                    fields.user("user"),
                    fields.optional("reaction", Fields::name),
                    fields.optional("owner", Fields::user),
                    likedAt);
        }

        private static Like inBatch(Fields fields) {
            Moment likedAt = fields.has("likedAt") ? fields.time("likedAt") : null;
            if (likedAt != null
                    && (likedAt.micros() < 0
                            || likedAt.minus(SKEW).micros() > Moment.now().micros())) {
                throw Problem.invalid("likedAt must be from 1970 on, and not in the future");
            }
            return from(fields, likedAt);
        }
    }

    record Unlike(Resource resource, String user) implements Write {
        static Unlike from(Fields fields) {
            return new Unlike(Resource.from(fields), fields.user("user"));
        }
    }

    /** @param owner null leaves the resource with none */
    record SetOwner(Resource resource, @Nullable String owner) implements Write {
        static SetOwner from(Fields fields) {
            return new SetOwner(Resource.from(fields), fields.user("owner"));
        }
    }

    record SetProfile(String user, Profile profile) implements Write {
        static SetProfile from(Fields fields) {
            return new SetProfile(fields.user("user"), Profile.from(fields));
        }
    }

    /** Keeps the place of an op that will not run, so that it fails no other. */
    record Refused(Problem problem) implements Write {}

    static Write inBatch(@Nullable Object json) {
        try {
            return Fields.of("each of ops", json).parse(fields -> switch (fields.text("op")) {
                case "like" -> Like.inBatch(fields);
                case "unlike" -> Unlike.from(fields);
                case "owner" -> SetOwner.from(fields);
                case "disown" -> new SetOwner(Resource.from(fields), null);
                case "profile" -> SetProfile.from(fields);
                default -> throw Problem.invalid("op must be one of like, unlike, owner, disown, profile");
            });
        } catch (Problem problem) {
            return new Refused(problem);
        }
    }
}
