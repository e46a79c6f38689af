package dev.plaudit.internal.redis.cache;

import static io.vertx.core.Future.succeededFuture;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.redis.codec.Member;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.value.write.UserState;
import dev.plaudit.model.Moment;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads whole entries with plain commands, which cost Redis a fraction of what a script would. They check no marker, and
 * an entry may change between two of them. A damaged key reads as a missing one, and is left to its next reader.
 */
public final class EntryScanner {
    /** Enough for an entry of the usual size to come in one piece, and so as of one moment. */
    private static final int PAGE = 2000;

    private static final String START = "0";
    private static final int MAX_MEMBERS = 5000;
    private static final int MAX_FILTER_BYTES = 2 << 20;

    /** Of a filter that is not in Redis. */
    public static final int MIN_WORDS = 8;

    /** @param next null at the end */
    public record MemberPage(
            @Nullable EntryHeader header,
            Map<String, UserState> members,
            @Nullable String next) {}

    /**
     * @param members every user who was in the entry throughout, as of some moment during the scan
     * @param isAtomic whether all is of one moment
     */
    public record ScannedEntry(EntryHeader before, Map<String, UserState> members, boolean isAtomic) {}

    private final RedisStore redis;
    private final Keys keys;

    public EntryScanner(RedisStore redis) {
        this.redis = redis;
        this.keys = redis.keys();
    }

    /** @param cursor null at the start */
    public Future<MemberPage> page(Resource resource, @Nullable String cursor) {
        int partition = keys.partition(resource);
        return redis.send(
                        partition,
                        Command.HSCAN,
                        keys.entry(partition, resource),
                        cursor == null ? START : cursor,
                        "COUNT",
                        PAGE)
                .map(EntryScanner::page);
    }

    public Future<Optional<EntryHeader>> header(Resource resource) {
        int partition = keys.partition(resource);
        return redis.send(partition, Command.HGET, keys.entry(partition, resource), "")
                .map(reply -> reply.map(bytes -> header(bytes.toBytes())));
    }

    /** Empty if there is no entry, or it has more members than it should keep for long. */
    public Future<Optional<ScannedEntry>> scan(Resource resource) {
        return page(resource, null)
                .compose(first -> first.next == null
                        ? succeededFuture(Optional.ofNullable(first.header)
                                .map(header -> new ScannedEntry(header, first.members, true)))
                        : header(resource)
                                .compose(before -> before.isEmpty()
                                        ? succeededFuture(Optional.empty())
                                        : scanOn(
                                                resource,
                                                new ScannedEntry(before.get(), new HashMap<>(), false),
                                                null)));
    }

    /**
     * A filter of all who liked the resource before this call and still do after it. Empty if Redis does not know them all
     * at this epoch, or they are too many.
     */
    public Future<Optional<LikerFilter>> likers(Resource resource, long epoch) {
        return scan(resource).compose(found -> {
            ScannedEntry entry =
                    found.filter(each -> each.before.epoch() == epoch).orElse(null);
            if (entry == null) {
                return succeededFuture(Optional.empty());
            }
            List<String> held = entry.members.entrySet().stream()
                    .filter(member -> member.getValue().likes())
                    .map(Map.Entry::getKey)
                    .toList();
            return (entry.isAtomic && entry.before.holdsAll()
                            ? succeededFuture(Optional.of(new LikerFilter(held.size(), MIN_WORDS)))
                            : forgottenLikers(resource, entry.before, held.size()))
                    .onSuccess(filter -> filter.ifPresent(
                            likers -> held.forEach(user -> likers.add(LikerFilter.fingerprint(user)))));
        });
    }

    /** 0 if the resource has none. */
    public Future<Long> filterBytes(Resource resource) {
        int partition = keys.partition(resource);
        return redis.send(partition, Command.STRLEN, keys.filter(partition, resource))
                .map(reply -> reply.map(Response::toLong).orElse(0L));
    }

    /** The users in the entry's order with their times. Empty unless the order is complete. */
    public Future<Optional<Map<String, Moment>>> order(Resource resource) {
        int partition = keys.partition(resource);
        return redis.send(partition, Command.ZSCAN, keys.order(partition, resource), START, "COUNT", 2 * MAX_MEMBERS)
                .map(reply -> reply.filter(page -> page.get(0).toString().equals(START))
                        .flatMap(page -> {
                            Map<String, Moment> times = new HashMap<>();
                            for (int i = 0; i < page.get(1).size(); i += 2) {
                                times.put(page.get(1).get(i).toString(UTF_8), new Moment((long) Double.parseDouble(
                                        page.get(1).get(i + 1).toString())));
                            }
                            boolean isComplete = new Moment(LikerScripts.ORDER_COMPLETE).equals(times.remove(""));
                            times.values().removeIf(time -> time.micros() < 0);
                            return isComplete ? Optional.of(times) : Optional.empty();
                        }));
    }

    /** A liker enters the filter before leaving the hash, so the filter is read after the scan. The header is read last. */
    private Future<Optional<LikerFilter>> forgottenLikers(Resource resource, EntryHeader before, int held) {
        if ((long) Integer.BYTES * before.filterWords() > MAX_FILTER_BYTES) {
            return succeededFuture(Optional.empty());
        }
        int partition = keys.partition(resource);
        return redis.send(partition, Command.GET, keys.filter(partition, resource))
                .compose(stored -> header(resource)
                        .map(found -> found.filter(after -> after.loadId() == before.loadId())
                                .flatMap(after -> after.holdsAll()
                                        ? Optional.of(new LikerFilter(held, MIN_WORDS))
                                        : stored.map(Response::toBytes)
                                                .filter(bytes -> bytes.length == Integer.BYTES * after.filterWords())
                                                .map(LikerFilter::new))));
    }

    private Future<Optional<ScannedEntry>> scanOn(Resource resource, ScannedEntry found, @Nullable String cursor) {
        return page(resource, cursor).compose(page -> {
            found.members.putAll(page.members);
            if (found.members.size() > MAX_MEMBERS) {
                return succeededFuture(Optional.empty());
            }
            return page.next == null ? succeededFuture(Optional.of(found)) : scanOn(resource, found, page.next);
        });
    }

    private static MemberPage page(Optional<Response> reply) {
        if (reply.isEmpty()) {
            return new MemberPage(null, Map.of(), null);
        }
        Response fields = reply.get().get(1);
        Map<String, UserState> members = new HashMap<>(fields.size());
        EntryHeader header = null;
        for (int i = 0; i < fields.size(); i += 2) {
            String field = fields.get(i).toString(UTF_8);
            if (field.isEmpty()) {
                header = header(fields.get(i + 1).toBytes());
            } else if (field.charAt(0) != '\t') {
                // A damaged member may be a liker's.
                members.put(
                        field,
                        Member.read(fields.get(i + 1).toBytes())
                                .orElse(UserState.of(Stance.of("?", new Moment(0)), 0, 0)));
            }
        }
        String next = reply.get().get(0).toString();
        return new MemberPage(header, members, next.equals(START) ? null : next);
    }

    /** Null if it is damaged. */
    private static @Nullable EntryHeader header(byte[] bytes) {
        try {
            return EntryHeader.read(new Unpacker(bytes));
        } catch (RuntimeException unreadable) {
            return null;
        }
    }
}
