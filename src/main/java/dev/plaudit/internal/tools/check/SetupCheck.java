package dev.plaudit.internal.tools.check;

import static io.vertx.core.Future.succeededFuture;

import dev.plaudit.config.Settings;
import dev.plaudit.internal.auth.ProviderKeys;
import dev.plaudit.internal.mysql.connection.Database;
import dev.plaudit.internal.persistence.installation.InstallationCheck;
import dev.plaudit.internal.redis.connection.RedisStore;
import dev.plaudit.internal.runtime.status.NodeState;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import java.io.PrintWriter;
import java.util.function.Supplier;

/** Runs every check, also after one has failed, with the clients that the service itself uses. */
public final class SetupCheck extends VerticleBase {
    private final Settings settings;
    private final CheckReport report;

    private SetupCheck(Settings settings, CheckReport report) {
        this.settings = settings;
        this.report = report;
    }

    /** Blocks, and answers whether there was no error. */
    public static boolean run(Settings settings, PrintWriter out) {
        CheckReport report = new CheckReport(out);
        Vertx vertx = Vertx.vertx();
        try {
            vertx.deployVerticle(new SetupCheck(settings, report)).await();
        } finally {
            vertx.close().await();
        }
        return report.finish();
    }

    @Override
    public Future<?> start() {
        NodeState node = new NodeState();
        RedisStore redis = new RedisStore(vertx, settings, node);
        Database database = new Database(vertx, settings.mysql(), node, "check", 1);
        report.ok("Settings", "all are known and valid");
        return new RedisCheck(redis, report)
                .run()
                .compose(hasRedis ->
                        new MySqlCheck(vertx, settings, database, report).run().map(hasMySql -> hasRedis && hasMySql))
                .compose(hasBoth -> hasBoth ? checkInstallation(redis, database) : succeededFuture())
                .compose(checked -> checkKeys())
                .onComplete(done -> redis.close());
    }

    private Future<?> checkInstallation(RedisStore redis, Database database) {
        InstallationCheck.Retry once = new InstallationCheck.Retry() {
            @Override
            public <T> Future<T> run(String setting, Supplier<Future<T>> step) {
                return step.get();
            }
        };
        return report.attempt(
                "Stores",
                new InstallationCheck(vertx, settings, redis, database, once)
                        .runReadOnly()
                        .onSuccess(
                                belong -> report.ok("Stores", "the keys under redis.prefix are no other database's")));
    }

    private Future<?> checkKeys() {
        report.warnIf(
                settings.auth().isOpen(), "Keys", "every caller on this machine may do everything. Set auth.apiKeys.");
        String location = settings.auth().jwtKeys();
        if (location == null) {
            return succeededFuture();
        }
        return report.attempt(
                "Keys",
                vertx.executeBlocking(() -> ProviderKeys.read(location))
                        .onSuccess(keys -> report.ok("Keys", "auth.jwtKeys holds a key that can check tokens")));
    }
}
