package dev.plaudit.internal.tools.devserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A server's executable that runs here and is new enough. */
record Program(Product product, Path file) {

    /** Whichever of these products comes first along the search path. If none is there, one is installed. */
    static Program require(List<Product> wanted) {
        SearchPath path = new SearchPath(System.getenv());
        return find(path, wanted).orElseGet(() -> new Installer(path, wanted).install());
    }

    static Optional<Program> find(SearchPath path, List<Product> wanted) {
        String[] names = wanted.contains(Product.REDIS)
                ? new String[] {"redis-server", "valkey-server"}
                : new String[] {"mariadbd", "mysqld"};
        return path.all(names).stream()
                .flatMap(file -> identify(file).stream())
                .filter(program -> wanted.contains(program.product))
                .findFirst();
    }

    private static Optional<Program> identify(Path file) {
        try {
            Process process = new ProcessBuilder(file.toString(), "--version")
                    .redirectErrorStream(true)
                    .start();
            String banner = new String(process.getInputStream().readAllBytes(), UTF_8);
            return Product.of(banner).map(product -> new Program(product, file));
        } catch (IOException doesNotRunHere) {
            return Optional.empty();
        }
    }
}
