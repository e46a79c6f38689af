package dev.plaudit.internal.tools.devserver.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.client.ShellQuoting;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Installs a missing server, and says so. Where it cannot or may not, its error gives the line to run. */
final class Installer {
    private final SearchPath path;
    private final List<ServerProduct> wanted;
    private final String missing;

    /** @param wanted any one of these will do */
    Installer(SearchPath path, List<ServerProduct> wanted) {
        this.path = path;
        this.wanted = wanted;
        this.missing =
                "found no " + wanted.stream().map(ServerProduct::requirement).collect(joining(" and no ")) + " on PATH";
    }

    ServerProgram install() {
        for (PackageManager manager : PackageManager.values()) {
            Optional<Path> executable = manager.on(path);
            for (ServerProduct product : wanted) {
                Optional<String> packages = manager.packagesOf(product);
                if (executable.isPresent() && packages.isPresent()) {
                    return install(manager, manager.commands(executable.get(), packages.get(), path.cache(product)));
                }
            }
        }
        throw new SettingsException(missing + ". Install it with your package manager, such as:\n  " + example());
    }

    private ServerProgram install(PackageManager manager, List<List<String>> commands) {
        String line = commands.stream().map(ShellQuoting::line).collect(joining(" && "));
        if (!isAllowed(manager, line)) {
            throw new SettingsException(missing + ". Install it with:\n  " + line);
        }
        System.err.println("plaudit: " + missing + ". Installing it with:\n  " + line);
        for (List<String> command : commands) {
            if (!succeeds(command)) {
                throw new SettingsException("the install failed. Mend what it reports above, then run:\n  " + line);
            }
        }
        return ServerProgram.find(path, wanted)
                .orElseThrow(() -> new SettingsException("the install ended, but Plaudit " + missing
                        + ": the package is too old or does not run here. With micromamba on PATH,"
                        + " Plaudit installs a current build from conda-forge."));
    }

    @SuppressWarnings("SystemConsoleNull") // Where there is always a console, a closed input reads as no.
    private boolean isAllowed(PackageManager manager, String line) {
        Console terminal = System.console();
        if (manager == PackageManager.CONDA || terminal == null) {
            return !manager.needsSudo();
        }
        String answer = terminal.readLine("plaudit: %s. Install it with this?%n  %s%n[y/N] ", missing, line);
        return answer != null && answer.strip().matches("(?i)y|yes");
    }

    private static boolean succeeds(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("DEBIAN_FRONTEND", "noninteractive");
        try {
            // Relayed, not inherited: under Maven this process's own streams carry the test runner's protocol.
            Process process = builder.start();
            process.getOutputStream().close();
            process.inputReader(UTF_8).lines().forEach(System.err::println);
            return process.onExit().join().exitValue() == 0;
        } catch (IOException failure) {
            System.err.println(failure.getMessage());
            return false;
        }
    }

    private String example() {
        return wanted.stream()
                .flatMap(product -> PackageManager.CONDA.packagesOf(product).stream()
                        .map(packages ->
                                PackageManager.CONDA.commands(Path.of("micromamba"), packages, path.cache(product))))
                .map(commands -> ShellQuoting.line(commands.get(0)))
                .findFirst()
                .orElse("sudo apt-get install mariadb-server");
    }
}
