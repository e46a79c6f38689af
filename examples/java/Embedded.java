import dev.plaudit.Plaudit;
import dev.plaudit.bus.Addresses;
import dev.plaudit.bus.LikeService;
import dev.plaudit.bus.Replies;
import dev.plaudit.config.Settings;
import dev.plaudit.model.Change;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;

/**
 * An application that runs Plaudit in its own process, likes an article, and prints every change until it is stopped.
 *
 * <pre>PLAUDIT_MYSQL_URL=mysql://… java -cp target/plaudit.jar examples/java/Embedded.java</pre>
 */
public class Embedded extends VerticleBase {
    @Override
    public Future<?> start() {
        vertx.eventBus()
                .<JsonObject>consumer(
                        Addresses.CHANGES,
                        message -> Replies.changes(message.body()).forEach(Embedded::print));

        LikeService likes = LikeService.createProxy(vertx);
        return vertx.deployVerticle(new Plaudit(Settings.load(null, System.getenv())))
                .compose(deployed -> likes.like("article", "42", "java-user", null, null, false))
                .onSuccess(receipt -> System.out.println(
                        "Liked. The count is " + receipt.summary().count()));
    }

    private static void print(Change change) {
        System.out.printf("Change: %s %s/%s by %s%n", change.op().word(), change.type(), change.id(), change.user());
    }

    public static void main(String[] arguments) {
        Vertx vertx = Vertx.vertx();
        Future<String> deployment = vertx.deployVerticle(new Embedded());
        // Undeploying comes before closing Vert.x, so that Plaudit still has its connections for the last flush.
        Thread stop = new Thread(() -> deployment.compose(vertx::undeploy).await());
        Runtime.getRuntime().addShutdownHook(stop);
        deployment.onFailure(failure -> {
            System.err.println(failure.getMessage());
            Runtime.getRuntime().removeShutdownHook(stop);
            System.exit(1);
        });
    }
}
