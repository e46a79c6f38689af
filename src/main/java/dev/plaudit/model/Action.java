package dev.plaudit.model;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations by name. A REST route, a socket op and an event-bus message each come down to one of these. */
@SuppressWarnings("ImmutableEnumChecker") // the parsers hold no state
public enum Action implements Word {
    LIKE(Command.Single.of(Write.Like::from)),
    UNLIKE(Command.Single.of(Write.Unlike::from)),
    OWNER(Command.Single.of(Write.SetOwner::from)),
    PROFILE(Command.Single.of(Write.SetProfile::from)),
    BATCH(Command.Batch::from),
    LIKED(Query.One::liked),
    SUMMARY(Query.One::summary),
    FEED(Query.Lookup::feed),
    LOOKUP(Query.Lookup::from),
    LIKERS(Query.Likers::from),
    USER(Query.User::from),
    HISTORY(Query.History::from),
    TOP(Query.Top::from),
    EVENTS(Query.Events::from),
    EXPORT(Query.Export::from),
    STATUS(fields -> new Query.Status()),
    REMOVE(alwaysDurable(fields -> new Command.Remove(Resource.from(fields)))),
    ERASE(alwaysDurable(fields -> new Command.Erase(fields.user("user")))),
    MERGE(alwaysDurable(Command.Merge::from)),
    WARM(Command.Warm::from),
    VERIFY(Command.Verify::from);

    private final Function<Fields, Request> parser;

    Action(Function<Fields, Request> parser) {
        this.parser = parser;
    }

    public static Action named(@Nullable String word) {
        List<String> words = Stream.of(values()).map(Action::word).toList();
        if (word == null || !words.contains(word)) {
            throw Problem.invalid("action must be one of " + String.join(", ", words));
        }
        return values()[words.indexOf(word)];
    }

    public Request parse(Fields fields) {
        return fields.parse(parser);
    }

    private static Function<Fields, Request> alwaysDurable(Function<Fields, Request> parser) {
        return fields -> {
            fields.flag("durable", true);
            return parser.apply(fields);
        };
    }
}
