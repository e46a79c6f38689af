package dev.plaudit.internal.like.write;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.redis.cache.RateLimits;
import dev.plaudit.internal.rules.Author;
import dev.plaudit.internal.rules.Decision;
import dev.plaudit.internal.rules.Outcome;
import dev.plaudit.internal.rules.WriteResult;
import dev.plaudit.internal.runtime.Futures;
import dev.plaudit.internal.value.write.Write;
import dev.plaudit.internal.value.write.WriteOrigin;
import dev.plaudit.model.Problem;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Charges end users' new likes to their daily limits. An op is first decided with no right to add a like, so nothing else
 * ever holds a part of an allowance, even for a moment.
 */
public final class DailyLimits {
    /** @param remainingToday set on a type with {@code perDay} */
    record Charged(LikeWriter.Written written, @Nullable Integer remainingToday) {}

    /** @param setting for the refusal */
    private record DailyAccount(String name, int perDay, String setting) {}

    private final RateLimits limits;
    private final Settings settings;

    public DailyLimits(RateLimits limits, Settings settings) {
        this.limits = limits;
        this.settings = settings;
    }

    boolean applyTo(Write.OnResource op, Author author) {
        return author.origin() == WriteOrigin.END_USER
                && op instanceof Write.OfUser
                && (perDay(op) != null || author.requester().guestAddress() != null);
    }

    /** @param write decides the op for an author */
    Future<Charged> charge(Write.OfUser op, Author author, Function<Author, Future<LikeWriter.Written>> write) {
        List<DailyAccount> accounts = accounts(op, author.requester().guestAddress());
        return write.apply(new Author(author.origin(), author.requester(), false))
                .compose(first -> is(first, Outcome.NEEDS_ALLOWANCE)
                        ? writeCharged(accounts, first, () -> write.apply(author))
                        : succeededFuture(first))
                .compose(written -> perDay(op) == null || !(written.results().get(0) instanceof WriteResult)
                        ? succeededFuture(new Charged(written, null))
                        : spend(accounts.get(0), 0)
                                .map(balance -> new Charged(written, balance.left()))
                                .otherwise(new Charged(written, null)));
    }

    /** A write that failed may have happened, so it stays charged. */
    private Future<LikeWriter.Written> writeCharged(
            List<DailyAccount> accounts, LikeWriter.Written first, Supplier<Future<LikeWriter.Written>> write) {
        return Futures.each(accounts, account -> spend(account, 1)).compose(balances -> {
            List<DailyAccount> paid = IntStream.range(0, accounts.size())
                    .filter(a -> !balances.get(a).wasRefused())
                    .mapToObj(accounts::get)
                    .toList();
            for (int a = 0; a < accounts.size(); a++) {
                if (balances.get(a).wasRefused()) {
                    DailyAccount spent = accounts.get(a);
                    Problem problem = Problem.dailyLimit(
                            "the limit is " + spent.perDay + " new likes in a UTC day (" + spent.setting + ")",
                            balances.get(a).waitSeconds());
                    return refund(paid)
                            .map(new LikeWriter.Written(List.of(new Decision.Refusal(problem)), first.written()));
                }
            }
            return write.get()
                    .compose(written -> refund(
                                    is(written, Outcome.LIKED)
                                                    || written.written().isEmpty()
                                            ? List.of()
                                            : paid)
                            .map(written));
        });
    }

    /** The store has reported a failure, which costs the user no more than a like. */
    private Future<?> refund(List<DailyAccount> accounts) {
        return Futures.each(accounts, account -> spend(account, -1)).otherwiseEmpty();
    }

    private Future<RateLimits.Balance> spend(DailyAccount account, int cost) {
        return limits.spendToday(account.name, cost, account.perDay);
    }

    /** The user's own comes first. No id holds a line break. */
    private List<DailyAccount> accounts(Write.OfUser op, @Nullable String guestAddress) {
        List<DailyAccount> accounts = new ArrayList<>();
        Integer perDay = perDay(op);
        if (perDay != null) {
            accounts.add(new DailyAccount("day\n" + op.resource().type() + "\n" + op.user(), perDay, "perDay"));
        }
        if (guestAddress != null) {
            accounts.add(new DailyAccount(
                    "guests\n" + guestAddress + "\n" + op.resource().name(),
                    settings.auth().guestLikesPerResource(),
                    "guestLikesPerResource"));
            accounts.add(new DailyAccount(
                    "guests\n" + guestAddress, settings.auth().guestLikesPerDay(), "guestLikesPerDay"));
        }
        return accounts;
    }

    private @Nullable Integer perDay(Write.OnResource op) {
        return settings.types().get(op.resource().type()).perDay();
    }

    private static boolean is(LikeWriter.Written written, Outcome outcome) {
        return written.results().get(0) instanceof WriteResult result && result.outcome() == outcome;
    }
}
