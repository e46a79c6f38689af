package dev.plaudit.internal.redis.cache;

import dev.plaudit.internal.redis.codec.EntryHeader;
import dev.plaudit.internal.redis.codec.EntryStatus;
import dev.plaudit.internal.redis.codec.LikerFilter;
import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.value.Paging;
import dev.plaudit.model.Liker;
import dev.plaudit.model.Position;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Stance;
import io.vertx.core.Future;
import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The scripts that read the cache. None writes, so they run on a replica and on a Redis that is full. */
public final class ReadScripts {
    private static final Script ENTRIES = Script.of(Script.Access.READS, "read_entries");
    private static final Script LIKERS = Script.of(Script.Access.READS, "read_likers");
    private static final Script INSPECT = Script.of(Script.Access.READS, "inspect_entry");
    private static final int MAX_INSPECTED = 5000;
    private static final int NO_LIKE = 0;
    private static final int UNKNOWN = 1;

    public record Question(Resource resource, List<String> users) {}

    /**
     * @param header set if the entry was found
     * @param stances one for each user asked about; null where only MySQL knows
     */
    public record Sighting(EntryStatus presence, @Nullable EntryHeader header, List<@Nullable Stance> stances) {}

    /** @param likers null if the page lies beyond the entry's window */
    public record Stretch(EntryStatus presence, @Nullable List<Liker> likers) {}

    /** @param members null if there are too many to list; a tombstone is a stance of no like */
    public record Inspection(
            EntryHeader header,
            long filterBytes,
            boolean ordered,
            @Nullable Map<String, Stance> members) {
        /** Whether it has a filter that still answers "no" to nearly everyone who has not liked it. */
        public boolean isWellFiltered() {
            return header.isWhole()
                    || (filterBytes == 4L * header.filterWords()
                            && LikerFilter.fits(
                                    header.filterWords(), header.tally().count()));
        }
    }

    private final RedisStore redis;
    private final Keys keys;

    public ReadScripts(RedisStore redis) {
        this.redis = redis;
        this.keys = redis.keys();
    }

    /**
     * Reads each resource once, however many questions name it. The questions are of one group, and have at most 2,500
     * users between them, for Lua's stack.
     */
    public Future<List<Sighting>> entries(List<Question> questions, boolean fromReplica) {
        Map<Resource, List<Integer>> askers = new LinkedHashMap<>(2 * questions.size());
        for (int q = 0; q < questions.size(); q++) {
            askers.computeIfAbsent(questions.get(q).resource, first -> new ArrayList<>(2))
                    .add(q);
        }
        PartitionSlots places = new PartitionSlots(keys, askers.keySet());
        ScriptCall call = places.call(ENTRIES, keys);
        Map<String, Integer> users = new LinkedHashMap<>();
        Packer input = new Packer();
        int r = 0;
        for (Map.Entry<Resource, List<Integer>> each : askers.entrySet()) {
            int partition = places.partition(r);
            call.key(keys.entry(partition, each.getKey())).key(keys.filter(partition, each.getKey()));
            int count = 0;
            for (int q : each.getValue()) {
                count += questions.get(q).users.size();
            }
            input.u16(places.place(r++)).u16(count);
            for (int q : each.getValue()) {
                questions
                        .get(q)
                        .users
                        .forEach(user -> input.u16(users.computeIfAbsent(user, first -> users.size() + 1)));
            }
        }
        Packer names = new Packer();
        users.keySet().forEach(names::user);
        call.arg(names.toBytes()).arg(input.toBytes());
        return run(places.first(), call, fromReplica)
                .map(reply -> sightings(new Unpacker(reply), questions, askers.values()));
    }

    private static List<Sighting> sightings(Unpacker in, List<Question> questions, Collection<List<Integer>> askers) {
        Sighting[] sightings = new Sighting[questions.size()];
        for (List<Integer> ofOneResource : askers) {
            EntryStatus presence = in.presence();
            EntryHeader header = presence == EntryStatus.FOUND ? EntryHeader.read(in) : null;
            for (int q : ofOneResource) {
                int users = header == null ? 0 : questions.get(q).users.size();
                List<@Nullable Stance> stances = new ArrayList<>(users);
                for (int u = 0; u < users; u++) {
                    stances.add(stance(in));
                }
                sightings[q] = new Sighting(presence, header, stances);
            }
        }
        return Arrays.asList(sightings);
    }

    private static @Nullable Stance stance(Unpacker in) {
        return switch (in.u8()) {
            case NO_LIKE -> Stance.NONE;
            case UNKNOWN -> null;
            default -> in.member();
        };
    }

    /** Up to one more than the page's limit. */
    public Future<Stretch> likers(Resource resource, Paging paging, boolean fromReplica) {
        int partition = keys.partition(resource);
        Position after = paging.after();
        ScriptCall call = new ScriptCall(LIKERS)
                .key(keys.marker(partition))
                .key(keys.entry(partition, resource))
                .key(keys.order(partition, resource))
                .arg(paging.order().name())
                .arg(after == null ? "" : Long.toString(after.at().micros()))
                .arg(paging.offset())
                .arg(paging.limit() + 1L);
        return run(partition, call, fromReplica).map(Unpacker::new).map(in -> {
            EntryStatus presence = in.presence();
            if (presence != EntryStatus.FOUND || !in.flag()) {
                return new Stretch(presence, null);
            }
            return new Stretch(
                    presence,
                    in.members().entrySet().stream()
                            .map(member -> member.getValue().by(member.getKey()))
                            .filter(liker ->
                                    after == null || paging.order().comparator().compare(liker.position(), after) > 0)
                            .limit(paging.limit() + 1L)
                            .toList());
        });
    }

    /** Empty if the resource is not cached. */
    public Future<Optional<Inspection>> inspect(Resource resource, boolean withMembers) {
        int partition = keys.partition(resource);
        ScriptCall call = new ScriptCall(INSPECT)
                .key(keys.marker(partition))
                .key(keys.entry(partition, resource))
                .key(keys.order(partition, resource))
                .key(keys.filter(partition, resource))
                .arg(withMembers ? MAX_INSPECTED : 0);
        return redis.run(partition, call)
                .map(Unpacker::new)
                .map(in -> in.presence() == EntryStatus.FOUND
                        ? Optional.of(new Inspection(
                                EntryHeader.read(in), in.number(), in.flag(), in.flag() ? in.members() : null))
                        : Optional.empty());
    }

    private Future<Response> run(int partition, ScriptCall call, boolean fromReplica) {
        return fromReplica ? redis.runOnReplica(partition, call) : redis.run(partition, call);
    }
}
