package dev.plaudit.cluster;

import static dev.plaudit.testing.Patiently.awaiting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.tools.devserver.RedisServer;
import dev.plaudit.model.Resource;
import dev.plaudit.testing.Client;
import dev.plaudit.testing.RedisAdmin;
import dev.plaudit.testing.RedisGroup;
import dev.plaudit.testing.TestService;
import io.vertx.core.json.JsonObject;

/** What must hold of replicas under Sentinel and in a cluster alike. */
final class Replicas {
    private static final Resource POST = new Resource("post", "replicated");

    private Replicas() {}

    /** The node's copy would take over from the primary while the replica is not known yet, and answer from then on. */
    static final String WITHOUT_COPY = "cache: {localMegabytes: 0}";

    /** Only a replica that has been cut off can give the old count. */
    static void answerOnlyReadsThatNeedNotBeFresh(RedisGroup redis, TestService service) {
        Client api = service.api();
        RedisServer primary = redis.primaryOf(POST.partition(service.settings().partitions()));
        api.like(POST.type(), POST.id(), "ann");
        RedisServer replica = redis.cutOffReplica(primary);
        api.like(POST.type(), POST.id(), "bob");

        awaiting("the replica's count").until(() -> staleCount(api) == 1);
        assertThat(api.count(POST.type(), POST.id())).isEqualTo(2);

        replica.kill();
        assertThat(staleCount(api)).isEqualTo(2);

        RedisAdmin.send(primary, "ACL", "SETUSER", "default", "+@all");
        redis.rejoin(replica);
        redis.settle();
    }

    private static long staleCount(Client api) {
        JsonObject summary = api.get("/v1/resources/post/replicated?fresh=false");
        assertThat(summary.getBoolean("fresh")).isFalse();
        return summary.getLong("count");
    }
}
