package dev.plaudit.internal.redis.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.testing.TestService;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StoppedVerticleTest {
    @AutoClose
    private final TestService service = TestService.start("");

    @Test
    void aCallThatOutlivesItsVerticleIsNoBug() {
        Vertx vertx = service.vertx();
        CompletableFuture<Context> stopped = new CompletableFuture<>();
        vertx.deployVerticle(context -> Future.succeededFuture(stopped.complete(context)))
                .compose(vertx::undeploy)
                .await();

        CompletableFuture<Throwable> failure = new CompletableFuture<>();
        stopped.join().runOnContext(late -> {
            RedisStore redis = new RedisStore(vertx, service.settings(), new NodeState());
            redis.info(0).onComplete(outcome -> {
                redis.close();
                failure.complete(outcome.cause());
            });
        });

        assertThat(failure.join())
                .hasMessage("the node is stopping")
                .extracting(FailureKind::of)
                .isEqualTo(FailureKind.AWAY);
    }
}
