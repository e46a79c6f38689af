package dev.plaudit.model;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that only reads. Where {@code fresh} is false, the caller would rather not wait for the latest changes. */
public sealed interface Query extends Request {

    /** @param namesUser whether the answer names the viewer, in place of the owner */
    record One(Resource resource, @Nullable String viewer, boolean namesUser, boolean fresh) implements Query {
        static One summary(Fields fields) {
            return new One(Resource.from(fields), fields.optional("viewer", Fields::user), false, wantsFresh(fields));
        }

        static One liked(Fields fields) {
            return new One(Resource.from(fields), fields.user("user"), true, wantsFresh(fields));
        }
    }

    record Lookup(
            List<Resource> resources,
            @Nullable String viewer,
            @Nullable FirstLikers likers,
            boolean fresh) implements Query {
        public static final int MAX_RESOURCES = 100;

        static Lookup feed(Fields fields) {
            String type = fields.name("type");
            List<Resource> resources = fields.list(
                    "id", MAX_RESOURCES, id -> new Resource(type, Rules.resourceId("id", Fields.id("id", id))));
            return new Lookup(resources, fields.optional("viewer", Fields::user), null, wantsFresh(fields));
        }

        static Lookup from(Fields fields) {
            return new Lookup(
                    fields.resources(MAX_RESOURCES),
                    fields.optional("viewer", Fields::user),
                    fields.has("likers") ? fields.object("likers", FirstLikers::from) : null,
                    wantsFresh(fields));
        }

        @Override
        public int weight() {
            int friends = likers == null || likers.among == null ? 0 : likers.among.size();
            return 1 + resources.size() * (1 + friends / 50 + (likers == null ? 0 : likers.paging.limit()));
        }
    }

    /** @param among if set, only these users count */
    record FirstLikers(Paging paging, @Nullable List<String> among) {
        private static final int MAX_FRIENDS = 5000;

        static FirstLikers from(Fields fields) {
            return new FirstLikers(
                    Paging.first(
                            fields.choice("order", Paging.Order.NEWEST),
                            fields.number("limit", 3, 1, Paging.MAX_LIMIT)),
                    fields.has("among")
                            ? fields.list("among", MAX_FRIENDS, user -> Rules.user("among", Fields.id("among", user)))
                            : null);
        }
    }

    record Likers(Resource resource, Paging paging, boolean fresh) implements Query {
        static Likers from(Fields fields) {
            return new Likers(Resource.from(fields), Paging.from(fields), wantsFresh(fields));
        }

        @Override
        public int weight() {
            return paging.limit();
        }
    }

    record User(String user, boolean fresh) implements Query {
        static User from(Fields fields) {
            return new User(fields.user("user"), wantsFresh(fields));
        }
    }

    /** @param types null for all */
    record History(String user, @Nullable List<String> types, Paging paging, boolean fresh) implements Query {
        static History from(Fields fields) {
            return new History(
                    fields.user("user"),
                    fields.has("type") ? List.of(fields.name("type")) : null,
                    Paging.from(fields),
                    wantsFresh(fields));
        }
    }

    record Top(String type, Window window, int limit) implements Query {
        static Top from(Fields fields) {
            wantsFresh(fields); // allowed on any read, though this one trails by design
            return new Top(
                    fields.name("type"),
                    fields.choice("window", Window.DAY),
                    fields.number("limit", 20, 1, Paging.MAX_LIMIT));
        }
    }

    /** @param after a cursor, {@link #NOW}, or null for the start */
    record Events(@Nullable String after, int limit, Duration waitFor, Filter filter) implements Query {
        public static final String NOW = "now";

        static Events from(Fields fields) {
            wantsFresh(fields); // allowed on any read, though this one trails by design
            String after = fields.optional("after", Fields::text);
            if (after != null && !after.matches(NOW + "|\\d{1,18}")) {
                throw Problem.invalid("after must be now, or a cursor: the next of an earlier answer");
            }
            return new Events(
                    after,
                    fields.number("limit", 100, 1, 1000),
                    Duration.ofSeconds(fields.number("wait", 0, 0, 30)),
                    new Filter(
                            fields.optional("type", Fields::name),
                            fields.optional("id", Fields::resourceId),
                            fields.optional("user", Fields::user)));
        }

        @Override
        public Duration patience() {
            return waitFor.plus(PROMPTLY);
        }
    }

    record Filter(
            @Nullable String type,
            @Nullable String id,
            @Nullable String user) {}

    record Export(
            @Nullable String type,
            @Nullable String user,
            @Nullable String cursor,
            int limit,
            boolean fresh) implements Query {
        static Export from(Fields fields) {
            return new Export(
                    fields.optional("type", Fields::name),
                    fields.optional("user", Fields::user),
                    fields.optional("cursor", Fields::text),
                    fields.number("limit", 1000, 1, 5000),
                    wantsFresh(fields));
        }

        @Override
        public int weight() {
            return limit;
        }
    }

    record Status() implements Query {}

    private static boolean wantsFresh(Fields fields) {
        return fields.flag("fresh", true);
    }
}
