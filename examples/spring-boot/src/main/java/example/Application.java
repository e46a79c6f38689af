package example;

import dev.plaudit.Node;
import dev.plaudit.bus.LikeService;
import dev.plaudit.config.Settings;
import java.util.concurrent.CompletionStage;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot application that runs Plaudit in its own process. Plaudit's settings are its PLAUDIT_* variables. */
@SpringBootApplication
public class Application {
    /** Spring closes it, which flushes to MySQL. */
    @Bean
    Node plaudit() {
        return Node.start(Settings.load(null, System.getenv()));
    }

    @Bean
    LikeService likes(Node plaudit) {
        return LikeService.createProxy(plaudit.vertx());
    }

    @RestController
    record Articles(LikeService likes) {
        @PutMapping("/articles/{id}/likes/{user}")
        CompletionStage<Long> like(@PathVariable String id, @PathVariable String user) {
            return likes.like("article", id, user, null, null, false)
                    .map(receipt -> receipt.summary().count())
                    .toCompletionStage();
        }
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Application.class, arguments);
    }
}
