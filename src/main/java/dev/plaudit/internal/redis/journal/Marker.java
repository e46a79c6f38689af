package dev.plaudit.internal.redis.journal;

import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.StoreException;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.model.Problem;

/**
 * A partition's state in Redis. A partition whose marker is missing or damaged reads as all zeros.
 *
 * @param tail the version of the journal's last change
 * @param applied the version up to which MySQL is known to have everything
 * @param fence while the partition is fenced, the epoch that it will reopen with; else 0
 * @param written how many changes it has journaled
 * @param backlog how many of those are past the applied mark
 * @param lagMicros the age of the oldest of those
 * @param atHome whether the server is the one that last checked or fenced it
 * @param revision changes whenever nodes must read the blocks again
 */
public record Marker(
        int partition,
        long epoch,
        long tail,
        long applied,
        long fence,
        long written,
        long backlog,
        long lagMicros,
        boolean atHome,
        long revision) {
    private static final int FORMAT = 3;
    private static final int BYTES = 82;

    /** Reads what {@code read_markers.lua} packs. Throws if a later release has written it. */
    static Marker read(Unpacker reply, int partition, long now) {
        boolean atHome = reply.flag();
        byte[] bytes = reply.blob();
        int format = bytes.length >= 2 && bytes[0] == 'P' && bytes[1] < ' ' ? bytes[1] : 0;
        if (format > FORMAT) {
            throw new StoreException(
                    FailureKind.REFUSING,
                    "Redis holds data of format " + format + ", which needs a later release of Plaudit");
        }
        if (format != FORMAT || bytes.length != BYTES) {
            return new Marker(partition, 0, 0, 0, 0, 0, 0, 0, false, 0);
        }
        Unpacker in = new Unpacker(bytes);
        in.u16();
        long epoch = in.number();
        long fence = in.number();
        long applied = in.number();
        long flushed = in.number();
        in.number(); // the server's run
        in.number(); // and its promotion
        long tail = in.number();
        long written = in.number();
        long oldest = in.number();
        long lag = written == flushed ? 0 : Math.max(0, now - oldest);
        return new Marker(partition, epoch, tail, applied, fence, written, written - flushed, lag, atHome, in.number());
    }

    public static Problem recovering() {
        return Problem.unavailable("Redis has yet to be reconciled with MySQL");
    }

    public boolean isOpen() {
        return atHome && fence == 0;
    }

    public Checkpoint end() {
        return new Checkpoint(partition, epoch, tail);
    }
}
