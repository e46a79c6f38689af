package dev.plaudit.internal.tools.devserver;

import com.sun.security.auth.module.UnixSystem;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The sources of official builds, best first: conda-forge needs no rights and changes nothing outside a cache. */
enum PackageManager {
    CONDA,
    APT,
    HOMEBREW;

    /** The executable, if this machine has it. */
    Optional<Path> on(SearchPath path) {
        return switch (this) {
            case CONDA ->
                Stream.of("micromamba", "mamba", "conda")
                        .flatMap(name -> path.first(name).stream())
                        .findFirst();
            case APT -> path.first("apt-get");
            case HOMEBREW -> path.first("brew");
        };
    }

    Optional<String> packageOf(Product product) {
        return Optional.ofNullable(
                switch (product) {
                    case REDIS -> this == HOMEBREW ? "redis" : "redis-server";
                    case MYSQL -> this == CONDA ? "mysql-server=8.4" : this == HOMEBREW ? "mysql" : null;
                    case MARIADB -> this == APT ? "mariadb-server" : this == HOMEBREW ? "mariadb" : null;
                });
    }

    /** @param cache where conda installs; the others install for the whole machine */
    List<List<String>> commands(Path executable, String name, Path cache) {
        String tool = executable.toString();
        return switch (this) {
            case CONDA ->
                List.of(List.of(
                        tool,
                        "create",
                        "-y",
                        "-q",
                        "-p",
                        cache.toString(),
                        "--override-channels",
                        "-c",
                        "conda-forge",
                        name));
            case APT ->
                List.of(
                        asRoot(tool, "update"),
                        asRoot(tool, "install", "-y", "--no-remove", "--no-install-recommends", name));
            case HOMEBREW -> List.of(List.of(tool, "install", name));
        };
    }

    boolean needsSudo() {
        return this == APT && new UnixSystem().getUid() != 0;
    }

    private List<String> asRoot(String... command) {
        return Stream.concat(needsSudo() ? Stream.of("sudo") : Stream.empty(), Stream.of(command))
                .toList();
    }
}
