package dev.plaudit.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A server's executable that runs here and is new enough. */
record Program(Product product, Path file) {

    /** The first of these products along the search path. If there is none, the first that can be installed. */
    static Program require(Product... products) {
        SearchPath path = new SearchPath(System.getenv());
        List<Product> wanted = List.of(products);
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
