package dev.plaudit.internal.redis.cache;

import dev.plaudit.internal.redis.connection.Keys;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.model.Resource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Numbers the partitions that one call touches, as the script will find them in KEYS. */
final class PartitionSlots {
    private final List<Integer> partitions = new ArrayList<>();
    private final int[] partitionOfResource;
    private final int[] placeOfPartition;

    PartitionSlots(Keys keys, Collection<Resource> resources) {
        partitionOfResource = new int[resources.size()];
        placeOfPartition = new int[keys.partitions()];
        int r = 0;
        for (Resource resource : resources) {
            int partition = keys.partition(resource);
            partitionOfResource[r++] = partition;
            if (placeOfPartition[partition] == 0) {
                partitions.add(partition);
                placeOfPartition[partition] = partitions.size();
            }
        }
    }

    /** A call that starts as most do: with the partitions' markers, and their number. */
    ScriptCall call(Script script, Keys keys) {
        ScriptCall call = new ScriptCall(script).arg(partitions.size());
        partitions.forEach(partition -> call.key(keys.marker(partition)));
        return call;
    }

    List<Integer> partitions() {
        return partitions;
    }

    int first() {
        return partitions.get(0);
    }

    int partition(int resource) {
        return partitionOfResource[resource];
    }

    /** Of the resource's partition among the markers, from 1. */
    int place(int resource) {
        return placeOfPartition[partitionOfResource[resource]];
    }

    /** Adds the entry, the order and the filter of a resource to a call's keys. */
    static ScriptCall withEntryKeys(ScriptCall call, Keys keys, int partition, Resource resource) {
        return call.key(keys.entry(partition, resource))
                .key(keys.order(partition, resource))
                .key(keys.filter(partition, resource));
    }
}
