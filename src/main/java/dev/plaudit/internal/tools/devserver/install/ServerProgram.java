package dev.plaudit.internal.tools.devserver.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A server's executable that runs here and is new enough. */
public record ServerProgram(ServerProduct product, Path file) {

    /** Whichever of these products comes first along the search path. If none is there, one is installed. */
    public static ServerProgram require(List<ServerProduct> wanted) {
        SearchPath path = new SearchPath(System.getenv());
        return find(path, wanted).orElseGet(() -> new Installer(path, wanted).install());
    }

    static Optional<ServerProgram> find(SearchPath path, List<ServerProduct> wanted) {
        String[] names = wanted.contains(ServerProduct.REDIS)
                ? new String[] {"redis-server", "valkey-server"}
                : new String[] {"mariadbd", "mysqld"};
        return path.all(names).stream()
                .flatMap(file -> identify(file).stream())
                .filter(program -> wanted.contains(program.product))
                .findFirst();
    }

    private static Optional<ServerProgram> identify(Path file) {
        try {
            Process process = new ProcessBuilder(file.toString(), "--version")
                    .redirectErrorStream(true)
                    .start();
            String banner = new String(process.getInputStream().readAllBytes(), UTF_8);
            return ServerProduct.of(banner).map(product -> new ServerProgram(product, file));
        } catch (IOException doesNotRunHere) {
            return Optional.empty();
        }
    }
}
