package dev.plaudit.redis;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.model.Command;
import dev.plaudit.model.Problem;
import dev.plaudit.support.Digests;
import io.vertx.core.Future;

/** Allowances per minute that all nodes share. */
public final class RateLimits {
    private static final Script SPEND = Script.of(Script.Access.GROWS, "spend_allowance");

    private final RedisStore redis;

    public RateLimits(RedisStore redis) {
        this.redis = redis;
    }

    /** Fails with a problem if the account cannot afford it. */
    public Future<Boolean> spend(Command.Spend spend) {
        String alias = Digests.alias(spend.account());
        int partition = Math.floorMod(alias.hashCode(), redis.keys().partitions());
        Call call = new Call(SPEND)
                .key(redis.keys().rate(partition, alias))
                .arg(spend.cost())
                .arg(spend.perMinute());
        return redis.run(partition, call)
                .compose(wait -> wait.toInteger() == 0
                        ? succeededFuture(true)
                        : failedFuture(Problem.rateLimited(
                                "the limit is " + spend.perMinute() + " a minute", (wait.toInteger() + 999) / 1000)));
    }
}
