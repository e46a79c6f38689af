package dev.plaudit.internal.request;

import dev.plaudit.internal.value.RateCharge;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Change;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request that changes something. */
public sealed interface Command extends Request
        permits Command.WriteCommand, Command.BatchCommand, Command.ChargeCommand, AdminCommand {

    record WriteCommand(Write write, WriteOrigin origin, boolean durable) implements Command {
        static Function<Fields, WriteCommand> of(Function<Fields, Write> parser) {
            return fields -> new WriteCommand(parser.apply(fields), WriteOrigin.BACKEND, fields.flag("durable", false));
        }
    }

    /** @param source null if the caller named none */
    record BatchCommand(List<Write> ops, Change.@Nullable Source source, boolean byEndUser, boolean durable)
            implements Command {
        private static final int MAX_OPS = 1000;
        private static final List<Change.Source> SOURCES = List.of(Change.Source.USER, Change.Source.IMPORT);

        static BatchCommand from(Fields fields) {
            return new BatchCommand(
                    fields.list("ops", MAX_OPS, WriteParser::inBatch),
                    fields.has("source") ? fields.choice("source", Change.Source.USER, SOURCES) : null,
                    false,
                    fields.flag("durable", false));
        }

        public WriteOrigin origin() {
            return source == Change.Source.IMPORT
                    ? WriteOrigin.IMPORT
                    : byEndUser ? WriteOrigin.END_USER : WriteOrigin.BACKEND;
        }

        @Override
        public int weight() {
            return 1 + ops.size();
        }
    }

    /** Only takes from a rate limit. */
    record ChargeCommand(RateCharge charge) implements Command {}
}
