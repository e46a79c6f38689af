package dev.plaudit.internal.tools.check;

import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.installation.RedisFacts;
import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;

/** Tries the primary of every partition. Servers that are set up alike are reported once. */
record RedisCheck(RedisStore redis, CheckReport report) {
    private static final String SUBJECT = "Redis";

    /** Answers whether all could be reached. */
    Future<Boolean> run() {
        return report.attempt(
                SUBJECT,
                Futures.each(redis.groups(), group -> RedisFacts.read(redis, group.get(0)))
                        .onSuccess(all -> all.stream().distinct().forEach(this::judge)));
    }

    private void judge(RedisFacts facts) {
        report.ok(SUBJECT, facts.product() + " answers, and runs scripts");
        report.errorIf(
                !facts.refusedCommands().isEmpty(),
                SUBJECT,
                "the user may not run " + String.join(", ", facts.refusedCommands())
                        + ". Allow it +@all -@admin on the keys of redis.prefix.");
        report.warnIf(
                !facts.hasMemoryLimit() || !facts.policy().startsWith("volatile-"),
                SUBJECT,
                "it never evicts idle resources, so it can fill up. Set maxmemory, and maxmemory-policy volatile-lru.");
        report.warnIf(
                !facts.hasCopy(),
                SUBJECT,
                "a restart loses the changes that MySQL does not have yet. Set appendonly yes, or add a replica.");
    }
}
