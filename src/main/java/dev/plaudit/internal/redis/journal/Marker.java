package dev.plaudit.internal.redis.journal;

import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.value.Checkpoint;
import dev.plaudit.model.Problem;

/**
 * A partition's state in Redis. A partition with no marker reads as all zeros.
 *
 * @param tail the version of the journal's last change
 * @param applied the version up to which MySQL is known to have everything
 * @param fence while the partition is fenced, the epoch that it will reopen with; else 0
 * @param written how many changes it has journalled
 * @param backlog how many of those are past the applied mark
 * @param lagMicros the age of the oldest of those
 * @param atHome whether the server is the one that last checked or fenced it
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
        boolean atHome) {

    static Marker read(Unpacker in, int partition, long now, String server) {
        if (!in.flag()) {
            return new Marker(partition, 0, 0, 0, 0, 0, 0, 0, false);
        }
        long epoch = in.number();
        long tail = in.number();
        long applied = in.number();
        long fence = in.number();
        long written = in.number();
        long backlog = written - in.number();
        long oldest = in.number();
        long lag = backlog == 0 ? 0 : Math.max(0, now - oldest);
        return new Marker(
                partition,
                epoch,
                tail,
                applied,
                fence,
                written,
                backlog,
                lag,
                in.text().equals(server));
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
