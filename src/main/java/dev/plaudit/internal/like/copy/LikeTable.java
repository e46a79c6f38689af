package dev.plaudit.internal.like.copy;

import dev.plaudit.internal.value.Choices;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Stance;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Some users' likes of one resource, or that they have none, by fingerprint. A map would take five times the bytes. */
final class LikeTable {
    /** A slot is the fingerprint's two halves, and then the like's time above the number of its choice. 0 is a free slot. */
    private static final int LONGS_PER_SLOT = 3;

    private static final int CHOICE_BITS = 8;
    private static final int UNKNOWN = (1 << CHOICE_BITS) - 1;
    private static final int MAX_CHOICES = UNKNOWN - 1;
    private static final int BYTES_PER_CHOICE = 300;

    /** One sample like for each distinct choice. Its time is ignored. */
    private final List<Stance> choices = new ArrayList<>(2);

    private long[] slots = new long[8 * LONGS_PER_SLOT];
    private int size;

    /** Null if it does not know. */
    @Nullable
    Stance get(UUID user) {
        long packed = slots[find(slots, user.getMostSignificantBits(), user.getLeastSignificantBits()) + 2];
        int number = (int) (packed & UNKNOWN);
        if (number == 0 || number == UNKNOWN) {
            return null;
        }
        Stance sample = choices.get(number - 1);
        return sample.liked()
                ? new Stance(true, sample.reaction(), new Moment(packed >>> CHOICE_BITS), sample.chosen())
                : sample;
    }

    void put(UUID user, Stance like, boolean replaces) {
        if (4 * size >= 3 * slots.length / LONGS_PER_SLOT) {
            grow();
        }
        int at = find(slots, user.getMostSignificantBits(), user.getLeastSignificantBits());
        if (slots[at + 2] == 0) {
            size++;
        } else if (!replaces) {
            return;
        }
        slots[at] = user.getMostSignificantBits();
        slots[at + 1] = user.getLeastSignificantBits();
        slots[at + 2] = (like.likedAt() == null ? 0 : like.likedAt().micros() << CHOICE_BITS) | numberOf(like);
    }

    long bytes() {
        return (long) Long.BYTES * slots.length + (long) BYTES_PER_CHOICE * choices.size();
    }

    private int numberOf(Stance like) {
        for (int i = 0; i < choices.size(); i++) {
            if (isSameChoice(choices.get(i), like)) {
                return i + 1;
            }
        }
        if (choices.size() == MAX_CHOICES) {
            return UNKNOWN;
        }
        choices.add(like);
        return choices.size();
    }

    /** The order of a user's reactions matters. */
    private static boolean isSameChoice(Stance one, Stance other) {
        return Objects.equals(one.reaction(), other.reaction())
                && Objects.equals(one.chosen(), other.chosen())
                && (one.chosen() == null
                        || List.copyOf(one.chosen().keySet())
                                .equals(List.copyOf(Choices.of(other).keySet())));
    }

    private void grow() {
        long[] larger = new long[slots.length / LONGS_PER_SLOT * 3 / 2 * LONGS_PER_SLOT];
        for (int from = 0; from < slots.length; from += LONGS_PER_SLOT) {
            if (slots[from + 2] != 0) {
                System.arraycopy(slots, from, larger, find(larger, slots[from], slots[from + 1]), LONGS_PER_SLOT);
            }
        }
        slots = larger;
    }

    /** The user's slot, or the free one that they would take. */
    private static int find(long[] in, long high, long low) {
        int at = Math.floorMod(low, in.length / LONGS_PER_SLOT) * LONGS_PER_SLOT;
        while (in[at + 2] != 0 && (in[at] != high || in[at + 1] != low)) {
            at = (at + LONGS_PER_SLOT) % in.length;
        }
        return at;
    }
}
