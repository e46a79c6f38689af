package dev.plaudit.internal.redis.cache;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.internal.value.RateCharge;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;

/** Allowances per minute that all nodes share. */
public final class RateLimits {
    private static final Script SPEND = Script.of(Script.Access.GROWS, "spend_allowance");

    private final RedisStore redis;

    public RateLimits(RedisStore redis) {
        this.redis = redis;
    }

    /** Fails with a problem if the account cannot afford it. */
    public Future<Boolean> spend(RateCharge charge) {
        String alias = Digests.alias(charge.account());
        int partition = Math.floorMod(alias.hashCode(), redis.keys().partitions());
        ScriptCall call = new ScriptCall(SPEND)
                .key(redis.keys().rate(partition, alias))
                .arg(charge.cost())
                .arg(charge.perMinute());
        return redis.run(partition, call)
                .compose(wait -> wait.toInteger() == 0
                        ? succeededFuture(true)
                        : failedFuture(Problem.rateLimited(
                                "the limit is " + charge.perMinute() + " a minute", (wait.toInteger() + 999) / 1000)));
    }
}
