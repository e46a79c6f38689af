package dev.plaudit.internal.types;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.config.Types;
import dev.plaudit.internal.value.Choices;
import dev.plaudit.internal.value.IdRules;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Change;
import dev.plaudit.model.Liked;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import dev.plaudit.model.Summary;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies one type's settings to what is stored, which knows nothing of them: reactions are stored without U+FE0F, and
 * scores are not stored at all. So a change of settings shows in every answer at once.
 */
public final class TypeRules {

    private final Types.Type settings;
    private final Map<String, String> spellings = new LinkedHashMap<>();
    private final Map<String, Integer> weights = new TreeMap<>();
    private final String defaultReaction;
    private final boolean respells;
    private final boolean showsChosen;

    TypeRules(Types.Type settings) {
        this.settings = settings;
        settings.reactions().forEach(reaction -> spellings.put(IdRules.storedReaction(reaction), reaction));
        settings.weights().forEach((reaction, weight) -> weights.put(IdRules.storedReaction(reaction), weight));
        this.defaultReaction = IdRules.storedReaction(settings.reactions().get(0));
        this.respells = !spellings.keySet().containsAll(settings.reactions());
        this.showsChosen = settings.perUser() > 1 || settings.maxAmount() > 1;
    }

    public Types.Type settings() {
        return settings;
    }

    public String defaultReaction() {
        return defaultReaction;
    }

    public boolean lists(String storedReaction) {
        return spellings.containsKey(storedReaction);
    }

    /** By stored spelling. Any other reaction weighs 1. */
    public Map<String, Integer> weights() {
        return Collections.unmodifiableMap(weights);
    }

    /** Without the resource's {@code base}. */
    public long score(Map<String, ? extends Number> amounts) {
        long score = 0;
        for (Map.Entry<String, ? extends Number> each : amounts.entrySet()) {
            score += weights.getOrDefault(each.getKey(), 1) * each.getValue().longValue();
        }
        return score;
    }

    public long score(Tally tally) {
        return score(tally.amounts()) + requireNonNullElse(tally.attributes().base(), 0L);
    }

    public Summary summary(Resource resource, Tally tally) {
        Attributes attributes = tally.attributes();
        boolean showsAmounts = settings.maxAmount() > 1 || !tally.amounts().equals(tally.reactions());
        return new Summary(
                resource.type(),
                resource.id(),
                tally.count(),
                listedFirst(tally.reactions()),
                tally.version(),
                score(tally),
                showsAmounts ? listedFirst(tally.amounts()) : null,
                attributes.base(),
                attributes.locked(),
                attributes.trashed(),
                attributes.createdAt(),
                settings.rating() ? average(tally) : null);
    }

    private static Summary.Average average(Tally tally) {
        long stars =
                tally.amounts().values().stream().mapToLong(Long::longValue).sum();
        return new Summary.Average(tally.count() == 0 ? null : (double) stars / tally.count());
    }

    private Map<String, Long> listedFirst(Map<String, Long> byReaction) {
        if (byReaction.size() < 2) {
            return spelled(byReaction);
        }
        Map<String, Long> ordered = new LinkedHashMap<>();
        for (String listed : spellings.keySet()) {
            Long number = byReaction.get(listed);
            if (number != null) {
                ordered.put(listed, number);
            }
        }
        ordered.putAll(byReaction);
        return spelled(ordered);
    }

    public Stance show(Stance like) {
        return like.reaction() == null
                ? like
                : new Stance(true, spelled(like.reaction()), like.likedAt(), chosen(like.reaction(), like.chosen()));
    }

    public Liker show(Liker like) {
        return new Liker(
                like.user(),
                spelled(like.reaction()),
                like.likedAt(),
                like.profile(),
                chosen(like.reaction(), like.chosen()));
    }

    public Liked show(Liked like) {
        return new Liked(
                like.type(),
                like.id(),
                spelled(like.reaction()),
                like.likedAt(),
                chosen(like.reaction(), like.chosen()));
    }

    public Change show(Change change) {
        if (change.reaction() == null || !(respells || showsChosen)) {
            return change;
        }
        return change.withReactions(
                spelled(change.reaction()),
                change.op() == Change.Op.UNLIKE ? null : chosen(change.reaction(), change.chosen()),
                change.previous() == null ? null : spelled(change.previous()));
    }

    private @Nullable Map<String, Integer> chosen(String reaction, @Nullable Map<String, Integer> chosen) {
        return showsChosen || chosen != null ? spelled(Choices.of(reaction, chosen)) : null;
    }

    private String spelled(String reaction) {
        return respells ? spellings.getOrDefault(reaction, reaction) : reaction;
    }

    private <N> Map<String, N> spelled(Map<String, N> byReaction) {
        if (!respells) {
            return byReaction;
        }
        Map<String, N> spelled = new LinkedHashMap<>();
        byReaction.forEach((reaction, number) -> spelled.put(spelled(reaction), number));
        return spelled;
    }
}
