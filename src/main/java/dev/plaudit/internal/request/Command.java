package dev.plaudit.internal.request;

import dev.plaudit.internal.value.RateCharge;
import dev.plaudit.internal.value.Write;
import dev.plaudit.model.Change;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request that changes something. */
public sealed interface Command extends Request {

    record WriteCommand(Write write, boolean durable) implements Command {
        static Function<Fields, WriteCommand> of(Function<Fields, Write> parser) {
            return fields -> new WriteCommand(parser.apply(fields), fields.flag("durable", false));
        }
    }

    /** @param source null if the caller named none */
    record BatchCommand(List<Write> ops, Change.@Nullable Source source, boolean durable) implements Command {
        private static final int MAX_OPS = 1000;
        private static final List<Change.Source> SOURCES = List.of(Change.Source.USER, Change.Source.IMPORT);

        static BatchCommand from(Fields fields) {
            return new BatchCommand(
                    fields.list("ops", MAX_OPS, WriteParser::inBatch),
                    fields.has("source") ? fields.choice("source", Change.Source.USER, SOURCES) : null,
                    fields.flag("durable", false));
        }

        @Override
        public int weight() {
            return 1 + ops.size();
        }
    }

    /** Only takes from a rate limit. */
    record ChargeCommand(RateCharge charge) implements Command {}

    /** Works for a few seconds at a time, on as much as it finds. */
    sealed interface AdminCommand extends Command {
        @Override
        default Duration timeout() {
            return Duration.ofSeconds(30);
        }

        @Override
        default int weight() {
            return 1000;
        }
    }

    record RemoveCommand(Resource resource) implements AdminCommand {
        static RemoveCommand from(Fields fields) {
            allowDurable(fields);
            return new RemoveCommand(fields.resource());
        }
    }

    record EraseCommand(String user) implements AdminCommand {
        static EraseCommand from(Fields fields) {
            allowDurable(fields);
            return new EraseCommand(fields.user("user"));
        }
    }

    record MergeCommand(String user, String into) implements AdminCommand {
        static MergeCommand from(Fields fields) {
            allowDurable(fields);
            MergeCommand merge = new MergeCommand(fields.user("user"), fields.user("into"));
            if (merge.user.equals(merge.into)) {
                throw Problem.invalid("into must be another user");
            }
            return merge;
        }
    }

    /** @param top how many of the most liked resources to load, besides those listed */
    record WarmCommand(List<Resource> resources, int top) implements AdminCommand {
        static WarmCommand from(Fields fields) {
            if (fields.has("resources") == fields.has("top")) {
                throw Problem.invalid("either resources or top is required, and not both");
            }
            return new WarmCommand(
                    fields.has("resources") ? fields.resources(1000) : List.of(), fields.number("top", 0, 0, 10_000));
        }
    }

    record VerifyCommand(@Nullable String cursor, boolean repair) implements AdminCommand {
        static VerifyCommand from(Fields fields) {
            return new VerifyCommand(fields.optional("cursor", Fields::text), fields.flag("repair", false));
        }
    }

    /** The option makes no difference to a command that is always durable. */
    private static void allowDurable(Fields fields) {
        fields.flag("durable", true);
    }
}
