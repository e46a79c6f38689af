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

/** Allowances for a minute or a UTC day, which all nodes share. */
public final class RateLimits {
    private static final Script SPEND = Script.of(Script.Access.GROWS, "upkeep/spend_allowances");

    /** @param left negative if the cost was refused, and then it is so many seconds until the allowance is renewed */
    public record Balance(int left, int waitSeconds) {
        public boolean wasRefused() {
            return left < 0;
        }
    }

    private record Spending(String alias, int partition, int cost, int allowance, boolean isDaily) {}

    private final RedisStore redis;
    private final Function<Spending, Future<Balance>> batched;

    public RateLimits(RedisStore redis) {
        this.redis = redis;
        this.batched = redis.batched(
                "redis spend_allowances",
                Spending::partition,
                new Batcher.Limits<>(8, 250, spending -> 1),
                this::spendAll);
    }

    /** Fails with a problem if the account cannot afford it. */
    public Future<Boolean> spend(RateCharge charge) {
        return spend(charge.account(), charge.cost(), charge.perMinute(), false)
                .compose(balance -> balance.wasRefused()
                        ? failedFuture(Problem.rateLimited(
                                "the limit is " + charge.perMinute() + " a minute", balance.waitSeconds))
                        : succeededFuture(true));
    }

    /** @param cost 0 only asks what is left, and a negative one is a refund */
    public Future<Balance> spendToday(String account, int cost, int perDay) {
        return spend(account, cost, perDay, true);
    }

    private Future<Balance> spend(String account, int cost, int allowance, boolean isDaily) {
        String alias = Digests.alias(account);
        return batched.apply(new Spending(
                alias, Math.floorMod(alias.hashCode(), redis.keys().partitions()), cost, allowance, isDaily));
    }

    private Future<List<Balance>> spendAll(List<Spending> spendings) {
        ScriptCall call = new ScriptCall(SPEND);
        Packer input = new Packer();
        for (Spending each : spendings) {
            call.key(redis.keys().rate(each.partition, each.alias));
            input.u32(each.cost).u32(each.allowance).flag(each.isDaily);
        }
        return redis.run(spendings.get(0).partition, call.arg(input.toBytes()))
                .map(Unpacker::new)
                .map(in -> spendings.stream()
                        .map(each -> new Balance(in.u32(), (in.u32() + 999) / 1000))
                        .toList());
    }
}
