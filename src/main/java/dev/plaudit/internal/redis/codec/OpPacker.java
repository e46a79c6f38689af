package dev.plaudit.internal.redis.codec;

import static java.util.Objects.requireNonNullElse;

import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.BlockState;
import dev.plaudit.internal.value.write.AdminWrite;
import dev.plaudit.internal.value.write.StoredLike;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Attributes;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Stance;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Packs the ops on one resource as {@code decide.lua} reads them, with what its type's settings and the blocks say of each. */
public final class OpPacker {
    /** In the order of {@code decide.lua}. */
    private static final int LIKE = 0;

    private static final int ONLY = 1;
    private static final int ADD = 2;
    private static final int UNLIKE = 3;
    private static final int REMOVE = 4;
    private static final int MOVE = 5;
    private static final int PUT = 6;
    private static final int SET = 7;

    /** Stamps that are not times: see {@code rules.lua}. */
    private static final long FORGET_STAMP = -1;

    private static final long OLDER_THAN_ALL = 1;
    private static final long NOW = 2;

    private static final String KEEP_TEXT = "\1";
    private static final long KEEP_NUMBER = -2;

    /** What an op brings if it is more than a plain like or unlike, as {@code unpack_rules} reads it. */
    private static final class OpRules {
        int other;
        int amount;
        int perUser;
        boolean blocked;
        boolean noSelfLikes;
        boolean registeredOnly;
        long stamp;
        boolean isLate;
        int hidden;
        long asOf;

        void packInto(Packer out, int kind) {
            if (kind < MOVE
                    && kind != ADD
                    && !blocked
                    && !noSelfLikes
                    && !registeredOnly
                    && stamp == 0
                    && hidden == 0) {
                out.u16(0);
                return;
            }
            Packer rules = new Packer()
                    .u16(other)
                    .u16(amount)
                    .u8(perUser)
                    .flag(blocked)
                    .flag(noSelfLikes);
            rules.flag(registeredOnly).number(stamp).flag(isLate).u8(hidden).number(asOf);
            out.u16(rules.size()).raw(rules.toBytes());
        }
    }

    private final TypeRules type;
    private final Function<String, BlockState> blocks;
    private final Map<String, Integer> users = new LinkedHashMap<>(4);
    private final Packer ops = new Packer();

    public OpPacker(TypeRules type, Function<String, BlockState> blocks) {
        this.type = type;
        this.blocks = blocks;
    }

    /** @param follows whether it may be decided only if the op before it was */
    public void add(Write.OnResource op, WriteOrigin origin, boolean follows) {
        int kind = kind(op);
        ops.u8(kind).u8(JournalRecord.SOURCES.indexOf(origin.source())).flag(follows);
        if (op instanceof Write.SetAttributes set) {
            Packer values = attributes(set);
            ops.u16(0).stance(Stance.NONE).text(null).u16(values.size()).raw(values.toBytes());
            return;
        }
        Write.OfUser write = (Write.OfUser) op;
        OpRules rules = new OpRules();
        ops.u16(number(write.user()));
        if (write instanceof Write.Like like) {
            packLike(like, origin, rules);
        } else if (write instanceof Write.Unlike unlike) {
            packUnlike(unlike, origin, rules);
        } else {
            packAdminWrite((AdminWrite) write, kind, rules);
        }
        rules.packInto(ops, kind);
    }

    /** Writes how many users the ops name, how many bytes follow, the users with MySQL's answers, and the ops. */
    public void packInto(Packer out, Map<String, StoredLike> stored) {
        Packer named = new Packer();
        for (String user : users.keySet()) {
            StoredLike answer = stored.get(user);
            if (answer == null) {
                named.user(user).u16(0);
            } else {
                Packer like = new Packer()
                        .number(answer.asOf())
                        .stance(answer.stance())
                        .number(answer.stamp());
                named.user(user).u16(like.size()).raw(like.toBytes());
            }
        }
        out.u16(users.size())
                .u32(named.size() + ops.size())
                .raw(named.toBytes())
                .raw(ops.toBytes());
    }

    private int kind(Write.OnResource op) {
        if (op instanceof Write.Like like) {
            return like.keepsOthers() ? ADD : like.reaction() == null ? LIKE : ONLY;
        }
        if (op instanceof Write.Unlike unlike) {
            return unlike.reaction() == null ? UNLIKE : REMOVE;
        }
        if (op instanceof AdminWrite.HideLike hide) {
            // Removing the reaction that has no name does nothing.
            return blocks.apply(hide.user()) == BlockState.BLOCKED_AND_HIDDEN ? UNLIKE : REMOVE;
        }
        if (op instanceof AdminWrite.RestoreLike restore) {
            return blocks.apply(restore.user()).keepsLikesHidden() ? REMOVE : PUT;
        }
        if (op instanceof AdminWrite.EraseLike) {
            return UNLIKE;
        }
        return op instanceof AdminWrite.MoveLike ? MOVE : op instanceof AdminWrite.PutLike ? PUT : SET;
    }

    private void packLike(Write.Like like, WriteOrigin origin, OpRules rules) {
        Moment likedAt = like.likedAt();
        ops.number(likedAt == null ? -1 : likedAt.micros());
        ops.text(requireNonNullElse(like.reaction(), type.defaultReaction())).text(like.owner());
        rules.amount = like.amount();
        rules.perUser = type.settings().perUser();
        rules.blocked = blocks.apply(like.user()).isBlocked();
        rules.noSelfLikes = !type.settings().selfLikes();
        rules.registeredOnly = type.settings().registered() && origin == WriteOrigin.END_USER;
        rules.stamp = stamp(like.at() == null ? likedAt : like.at(), 0, origin);
        rules.isLate = like.at() != null;
    }

    private void packUnlike(Write.Unlike unlike, WriteOrigin origin, OpRules rules) {
        ops.number(-1).text(unlike.reaction()).text(null);
        rules.stamp = stamp(unlike.at(), 1, origin);
        rules.isLate = unlike.at() != null;
        if (blocks.apply(unlike.user()) != BlockState.NONE) {
            rules.hidden = unlike.reaction() == null ? JournalRecord.DROP_HIDDEN : JournalRecord.REDUCE_HIDDEN;
        }
    }

    private void packAdminWrite(AdminWrite write, int kind, OpRules rules) {
        Stance like = Stance.NONE;
        if (write instanceof AdminWrite.MoveLike move) {
            rules.other = number(move.receiver());
            rules.hidden =
                    blocks.apply(move.receiver()) == BlockState.BLOCKED_AND_HIDDEN ? JournalRecord.SAVE_HIDDEN : 0;
        } else if (write instanceof AdminWrite.PutLike put) {
            like = put.like();
            BlockState state = blocks.apply(put.user());
            boolean hidden = put.hidden() ? state.keepsLikesHidden() : state == BlockState.BLOCKED_AND_HIDDEN;
            rules.hidden = hidden ? JournalRecord.SAVE_HIDDEN : 0;
        } else if (write instanceof AdminWrite.RestoreLike restore && kind == PUT) {
            like = restore.like();
            rules.hidden = JournalRecord.DROP_HIDDEN;
            rules.asOf = restore.asOf();
        } else if (write instanceof AdminWrite.HideLike) {
            rules.hidden = JournalRecord.SAVE_HIDDEN;
        } else if (write instanceof AdminWrite.EraseLike) {
            rules.hidden = JournalRecord.DROP_HIDDEN;
            rules.stamp = FORGET_STAMP;
        }
        ops.stance(like).text(null);
    }

    /** @param tieBreak 1 for an unlike, and 0 for a like */
    private long stamp(@Nullable Moment acted, int tieBreak, WriteOrigin origin) {
        if (type.settings().lateWrites() == null || origin == WriteOrigin.ADMIN) {
            return 0;
        }
        if (acted == null) {
            return origin == WriteOrigin.IMPORT ? OLDER_THAN_ALL : NOW;
        }
        return Math.max(2 * acted.micros() + tieBreak, NOW + 1);
    }

    private static Packer attributes(Write.SetAttributes set) {
        Attributes values = set.values();
        return new Packer()
                .text(set.expectedOwner())
                .text(set.named().contains(Write.Attribute.OWNER) ? set.owner() : KEEP_TEXT)
                .text(set.named().contains(Write.Attribute.PARENT) ? values.parent() : KEEP_TEXT)
                .number(
                        set.named().contains(Write.Attribute.BASE)
                                ? requireNonNullElse(values.base(), -1L)
                                : KEEP_NUMBER)
                .flag(set.keepsBase())
                .number(!set.named().contains(Write.Attribute.LOCKED) ? KEEP_NUMBER : values.locked() == null ? 0 : 1);
    }

    private int number(String user) {
        return users.computeIfAbsent(user, first -> users.size() + 1);
    }
}
