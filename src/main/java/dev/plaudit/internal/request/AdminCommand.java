package dev.plaudit.internal.request;

import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.model.Answers;
import dev.plaudit.model.Problem;
import dev.plaudit.model.Resource;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works for a few seconds at a time, on as much as it finds. */
public sealed interface AdminCommand extends Command {
    @Override
    default Duration timeout() {
        return Duration.ofSeconds(30);
    }

    @Override
    default int weight() {
        return 1000;
    }

    /** @param reaction the one to take from everyone, or null to remove all that the resource has */
    record RemoveCommand(Resource resource, @Nullable String reaction) implements AdminCommand {
        static RemoveCommand from(Fields fields) {
            allowDurable(fields);
            return new RemoveCommand(fields.resource(), fields.optional("reaction", Fields::reaction));
        }
    }

    record MergeResourceCommand(Resource resource, Resource into) implements AdminCommand {
        static MergeResourceCommand from(Fields fields) {
            allowDurable(fields);
            Resource resource = fields.resource();
            Resource into = new Resource(resource.type(), fields.resourceId("into"));
            if (into.equals(resource)) {
                throw Problem.invalid("into must be another resource");
            }
            return new MergeResourceCommand(resource, into);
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

    record BlockCommand(String user, boolean hide) implements AdminCommand {
        static BlockCommand from(Fields fields) {
            allowDurable(fields);
            return new BlockCommand(fields.user("user"), fields.flag("hide", false));
        }
    }

    record UnblockCommand(String user) implements AdminCommand {
        static UnblockCommand from(Fields fields) {
            allowDurable(fields);
            return new UnblockCommand(fields.user("user"));
        }
    }

    /** The hidden likes and the blocks of an export. */
    record ModerationCommand(List<AdminWrite.ImportHidden> hidden, List<Answers.BlockLine> blocks)
            implements AdminCommand {
        private static final int MAX_ITEMS = 1000;

        static ModerationCommand from(Fields fields) {
            allowDurable(fields);
            return new ModerationCommand(
                    items(fields, "hidden", WriteParser::hiddenLike),
                    items(fields, "blocks", ModerationCommand::block));
        }

        private static <T> List<T> items(Fields fields, String field, Function<Fields, T> parser) {
            return fields.has(field)
                    ? fields.list(
                            field,
                            MAX_ITEMS,
                            item -> Fields.of("each of " + field, item).parse(parser))
                    : List.of();
        }

        private static Answers.BlockLine block(Fields fields) {
            String hash = fields.text("userHash");
            if (!hash.matches("[0-9a-f]{64}")) {
                throw Problem.invalid("userHash must be a SHA-256 in lower-case hexadecimal");
            }
            return new Answers.BlockLine(hash, fields.flag("hide", false));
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

    /** @param after {@code now}, or a cursor of the log */
    record SeekCommand(String webhook, String after) implements AdminCommand {
        static SeekCommand from(Fields fields) {
            return new SeekCommand(fields.name("name"), Query.EventsQuery.readAfter(fields, "after"));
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
