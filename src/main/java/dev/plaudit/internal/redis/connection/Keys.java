package dev.plaudit.internal.redis.connection;

import dev.plaudit.model.Resource;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The key schema. Every key starts with {@code prefix:{partition}:}, so a partition lives in one cluster slot.
 *
 * <pre>
 * v3:marker    string      epoch, journal position and server: see Marker
 * v3:journal   stream      the changes that MySQL does not have yet, and those of the last seconds
 * v3:pinned    sorted set  resources whose keys must not expire yet, by the time of their next visit
 * v3:e:type:id hash        the entry: a header with the tally, and a member for each user it holds
 * v3:o:type:id sorted set  the order: those users by likedAt, once they have been listed
 * v3:f:type:id string      the filter: the other likers of a large resource
 * v3:unknown   sorted set  the entries of resources that MySQL has never seen, by the time of their load
 * upload:id    string      a new filter on its way to its entry
 * rate:alias   string      what a user or an address has spent this minute or this day
 * </pre>
 */
public final class Keys {
    private final List<String> stems;

    public Keys(String prefix, int partitions) {
        stems = IntStream.range(0, partitions)
                .mapToObj(p -> prefix + ":{" + p + "}:")
                .toList();
    }

    public int partition(Resource resource) {
        return resource.partition(stems.size());
    }

    public int partitions() {
        return stems.size();
    }

    public String marker(int partition) {
        return stems.get(partition) + "v3:marker";
    }

    public String journal(int partition) {
        return stems.get(partition) + "v3:journal";
    }

    /** Any other key of the partition. */
    public String named(int partition, String name) {
        return stems.get(partition) + name;
    }

    public String unknown(int partition) {
        return stems.get(partition) + "v3:unknown";
    }

    public String pinned(int partition) {
        return stems.get(partition) + "v3:pinned";
    }

    public String entry(int partition, Resource resource) {
        return of(partition, 'e', resource);
    }

    public String order(int partition, Resource resource) {
        return of(partition, 'o', resource);
    }

    public String filter(int partition, Resource resource) {
        return of(partition, 'f', resource);
    }

    public String rate(int partition, String alias) {
        return stems.get(partition) + "rate:" + alias;
    }

    private String of(int partition, char kind, Resource resource) {
        return stems.get(partition) + "v3:" + kind + ':' + resource.type() + ':' + resource.id();
    }
}
