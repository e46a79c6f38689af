package dev.plaudit.model;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request that changes something. */
public sealed interface Command extends Request {

    record Single(Write write, boolean durable) implements Command {
        static Function<Fields, Request> of(Function<Fields, Write> parser) {
            return fields -> new Single(parser.apply(fields), fields.flag("durable", false));
        }
    }

    /** @param source null if the caller named none */
    record Batch(List<Write> ops, Change.@Nullable Source source, boolean durable) implements Command {
        private static final int MAX_OPS = 1000;
        private static final List<Change.Source> SOURCES = List.of(Change.Source.USER, Change.Source.IMPORT);

        static Batch from(Fields fields) {
            return new Batch(
                    fields.list("ops", MAX_OPS, Write::inBatch),
                    fields.has("source") ? fields.choice("source", Change.Source.USER, SOURCES) : null,
                    fields.flag("durable", false));
        }

        @Override
        public int weight() {
            return 1 + ops.size();
        }
    }

    /** Takes {@code cost} from a rate limit that all nodes share. */
    record Spend(String account, int cost, int perMinute) implements Command {}

    /** Works for a few seconds at a time, on as much as it finds. */
    sealed interface Admin extends Command {
        @Override
        default Duration patience() {
            return Duration.ofSeconds(30);
        }

        @Override
        default int weight() {
            return 1000;
        }
    }

    record Remove(Resource resource) implements Admin {}

    record Erase(String user) implements Admin {}

    record Merge(String user, String into) implements Admin {
        static Merge from(Fields fields) {
            Merge merge = new Merge(fields.user("user"), fields.user("into"));
            if (merge.user.equals(merge.into)) {
                throw Problem.invalid("into must be another user");
            }
            return merge;
        }
    }

    /** @param top how many of the most liked resources to load, besides those listed */
    record Warm(List<Resource> resources, int top) implements Admin {
        static Warm from(Fields fields) {
            if (fields.has("resources") == fields.has("top")) {
                throw Problem.invalid("either resources or top is required, and not both");
            }
            return new Warm(
                    fields.has("resources") ? fields.resources(1000) : List.of(), fields.number("top", 0, 0, 10_000));
        }
    }

    record Verify(@Nullable String cursor, boolean repair) implements Admin {
        static Verify from(Fields fields) {
            return new Verify(fields.optional("cursor", Fields::text), fields.flag("repair", false));
        }
    }
}
