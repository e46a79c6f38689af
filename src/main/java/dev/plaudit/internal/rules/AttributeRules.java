package dev.plaudit.internal.rules;

import dev.plaudit.internal.value.Tally;
import dev.plaudit.internal.value.write.Effect;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.model.Attributes;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a change of a resource's owner or attributes does. */
final class AttributeRules {
    private AttributeRules() {}

    static Decision set(Write.SetAttributes set, Situation situation) {
        Tally tally = situation.tally();
        Attributes old = tally.attributes();
        Set<Write.Attribute> named = set.named();
        boolean setsOwner = named.contains(Write.Attribute.OWNER)
                && (set.expectedOwner() == null || set.expectedOwner().equals(tally.owner()));
        List<Effect> effects = change(
                setsOwner ? set.owner() : tally.owner(),
                new Attributes(
                        (named.contains(Write.Attribute.PARENT) ? set.values() : old).parent(),
                        (named.contains(Write.Attribute.BASE) ? set.values() : old).base(),
                        (named.contains(Write.Attribute.LOCKED) ? set.values() : old).locked(),
                        (named.contains(Write.Attribute.SCOPE) ? set.values() : old).scope(),
                        (named.contains(Write.Attribute.TRASHED) ? set.values() : old).trashed(),
                        (named.contains(Write.Attribute.CREATED_AT) ? set.values() : old).createdAt()),
                situation);
        return new Decision.Acceptance(effects.isEmpty() ? Outcome.UNCHANGED : Outcome.ATTRIBUTES_SET, effects);
    }

    /** A merge's target adds the source's base, and takes each other attribute that it lacks. */
    static List<Effect> inherit(@Nullable String owner, Attributes source, Situation situation) {
        Attributes own = situation.tally().attributes();
        Long base = own.base() == null || source.base() == null
                ? either(own.base(), source.base())
                : Long.valueOf(own.base() + source.base());
        return change(
                either(situation.tally().owner(), owner),
                own.withParent(either(own.parent(), source.parent()))
                        .withBase(base)
                        .withScope(either(own.scope(), source.scope()))
                        .withCreatedAt(either(own.createdAt(), source.createdAt())),
                situation);
    }

    /** Empty if nothing changes. With {@code selfLikes: false}, a new owner loses their like. */
    static List<Effect> change(@Nullable String owner, Attributes attributes, Situation situation) {
        boolean sameOwner = Objects.equals(owner, situation.tally().owner());
        if (sameOwner && attributes.equals(situation.tally().attributes())) {
            return List.of();
        }
        Effect change = new Effect.AttributeChange(situation.author().origin().source(), owner, attributes);
        if (sameOwner
                || owner == null
                || situation.type().settings().selfLikes()
                || !situation.user(owner).likes()) {
            return List.of(change);
        }
        // First, so that the like never counts towards its own user's totals.
        return List.of(AdminRules.removal(owner, situation.user(owner)), change);
    }

    private static <T> @Nullable T either(@Nullable T own, @Nullable T inherited) {
        return own != null ? own : inherited;
    }
}
