package dev.plaudit.internal.redis.cache;

import static io.vertx.core.Future.failedFuture;
import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.internal.redis.codec.Packer;
import dev.plaudit.internal.redis.codec.Unpacker;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.redis.connection.Script;
import dev.plaudit.internal.redis.connection.ScriptCall;
import dev.plaudit.internal.runtime.Batcher;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.internal.value.RateCharge;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import java.util.List;
import java.util.function.Function;

/** Allowances per minute that all nodes share. */
public final class RateLimits {
    private static final Script SPEND = Script.of(Script.Access.GROWS, "upkeep/spend_allowances");

    private record Spending(RateCharge charge, String alias, int partition) {}

    private final RedisStore redis;
    private final Function<Spending, Future<Integer>> batched;

    public RateLimits(RedisStore redis) {
        this.redis = redis;
        this.batched = redis.batched(
                "redis spend_allowances",
                Spending::partition,
                new Batcher.Limits<>(8, 500, spending -> 1),
                this::spendAll);
    }

    /** Fails with a problem if the account cannot afford it. */
    public Future<Boolean> spend(RateCharge charge) {
        String alias = Digests.alias(charge.account());
        return batched.apply(new Spending(
                        charge,
                        alias,
                        Math.floorMod(alias.hashCode(), redis.keys().partitions())))
                .compose(waitMillis -> waitMillis == 0
                        ? succeededFuture(true)
                        : failedFuture(Problem.rateLimited(
                                "the limit is " + charge.perMinute() + " a minute", (waitMillis + 999) / 1000)));
    }

    private Future<List<Integer>> spendAll(List<Spending> spendings) {
        ScriptCall call = new ScriptCall(SPEND);
        Packer input = new Packer();
        for (Spending each : spendings) {
            call.key(redis.keys().rate(each.partition, each.alias));
            input.u32(each.charge.cost()).u32(each.charge.perMinute());
        }
        return redis.run(spendings.get(0).partition, call.arg(input.toBytes()))
                .map(Unpacker::new)
                .map(in -> spendings.stream().map(each -> in.u32()).toList());
    }
}
