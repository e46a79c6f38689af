package dev.plaudit.internal.tools.devserver.install;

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

    /** The packages of the server and its command-line client, separated by spaces. */
    Optional<String> packagesOf(ServerProduct product) {
        return Optional.ofNullable(
                switch (product) {
                    case REDIS -> this == HOMEBREW ? "redis" : "redis-server";
                    case MYSQL ->
                        this == CONDA ? "mysql-server=8.4 mysql-client=8.4" : this == HOMEBREW ? "mysql" : null;
                    case MARIADB -> this == APT ? "mariadb-server" : this == HOMEBREW ? "mariadb" : null;
                });
    }

    /** @param cache where conda installs; the others install for the whole machine */
    List<List<String>> commands(Path executable, String packages, Path cache) {
        String tool = executable.toString();
        List<String> names = List.of(packages.split(" "));
        return switch (this) {
            case CONDA ->
                List.of(concat(
                        List.of(
                                tool,
                                "create",
                                "-y",
                                "-q",
                                "-p",
                                cache.toString(),
                                "--override-channels",
                                "-c",
                                "conda-forge"),
                        names));
            case APT ->
                List.of(
                        asRoot(tool, "update"),
                        concat(asRoot(tool, "install", "-y", "--no-remove", "--no-install-recommends"), names));
            case HOMEBREW -> List.of(concat(List.of(tool, "install"), names));
        };
    }

    boolean needsSudo() {
        return this == APT && new UnixSystem().getUid() != 0;
    }

    private List<String> asRoot(String... command) {
        return concat(needsSudo() ? List.of("sudo") : List.of(), List.of(command));
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
