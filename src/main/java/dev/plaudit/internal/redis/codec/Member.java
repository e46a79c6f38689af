package dev.plaudit.internal.redis.codec;

import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.model.Moment;
import java.nio.BufferUnderflowException;
import java.util.Map;
import java.util.Optional;

/** A user in an entry: version, likedAt, choice and perhaps a stamp. One with no like stays until MySQL has that change. */
public final class Member {
    static final long NO_LIKE = -1;

    private Member() {}

    public static void write(Packer out, UserState state) {
        out.shortBlob(member -> writeRest(
                member.number(state.version())
                        .number(
                                state.likedAt() == null
                                        ? NO_LIKE
                                        : state.likedAt().micros()),
                state));
    }

    /** What follows the part that scripts read. */
    static void writeRest(Packer out, UserState state) {
        out.choice(state.choice()).optionalNumber(state.stamp() == 0 ? null : state.stamp());
    }

    /** Empty if the bytes are no member. */
    public static Optional<UserState> read(byte[] bytes) {
        try {
            Unpacker in = new Unpacker(bytes);
            long version = in.number();
            long likedAt = in.number();
            Map<String, Integer> choice = in.choice();
            Long stamp = in.optionalNumber();
            return Optional.of(new UserState(
                    choice, choice.isEmpty() ? null : new Moment(likedAt), stamp == null ? 0 : stamp, version));
        } catch (BufferUnderflowException | IndexOutOfBoundsException | NumberFormatException damaged) {
            return Optional.empty();
        }
    }
}
