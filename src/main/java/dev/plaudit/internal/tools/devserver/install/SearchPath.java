package dev.plaudit.internal.tools.devserver.install;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where programs are looked for: along PATH, then wherever an install may have put them. */
public final class SearchPath {
    private final Map<String, String> environment;

    public SearchPath(Map<String, String> environment) {
        this.environment = environment;
    }

    public Optional<Path> first(String... names) {
        return all(names).stream().findFirst();
    }

    /** In the order of the folders. The order of the names counts only within one folder. */
    List<Path> all(String... names) {
        return Stream.concat(onPath(), installed())
                .flatMap(folder -> Arrays.stream(names).map(folder::resolve))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .distinct()
                .toList();
    }

    /**
     * How to run the first of these programs from a shell: by its name if it is on PATH, and otherwise by its full path.
     * If none is installed, it is the first name.
     */
    public String shellWord(String... names) {
        return first(names)
                .map(file -> onPath().anyMatch(folder -> folder.equals(file.getParent())) ? file.getFileName() : file)
                .map(Path::toString)
                .orElse(names[0]);
    }

    /** The folder in the user's cache that a conda-forge build of this product goes to. */
    Path cache(ServerProduct product) {
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        String cache = environment.getOrDefault("XDG_CACHE_HOME", "");
        return (cache.isEmpty() ? Path.of(home, ".cache") : Path.of(cache))
                .resolve("plaudit")
                .resolve(product.folderName())
                .toAbsolutePath();
    }

    private Stream<Path> onPath() {
        return Arrays.stream(environment.getOrDefault("PATH", "").split(File.pathSeparator))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder).toAbsolutePath());
    }

    private Stream<Path> installed() {
        // Debian puts the database server in /usr/sbin and leaves that off an ordinary user's PATH.
        Stream<Path> system = onPath().map(folder -> folder.resolveSibling("sbin"));
        Stream<Path> cached = Arrays.stream(ServerProduct.values())
                .map(product -> cache(product).resolve("bin"));
        return Stream.concat(system, cached);
    }
}
