package dev.plaudit.internal.tools.devserver;

import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.tools.devserver.install.ServerProduct;
import dev.plaudit.internal.tools.devserver.install.ServerProgram;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A private MySQL or MariaDB with one database, and one user who may do everything. */
public final class MySqlServer extends LocalServer {
    public static final String USER = "plaudit";
    public static final String DATABASE = "plaudit";

    private static final List<ServerProduct> PRODUCTS = List.of(ServerProduct.MYSQL, ServerProduct.MARIADB);
    private static final String UNFINISHED = "unfinished-";

    private final String password;
    private final List<String> options;

    /** @param options such as {@code "--max-connections=500"}; {@code --loose-} marks those of one product only */
    public MySqlServer(Path folder, String... options) {
        super("MySQL", folder);
        this.password = storedPassword();
        this.options = List.of(options);
    }

    @Override
    public String url() {
        return "mysql://" + USER + ":" + password + "@" + HOST + ":" + port() + "/" + DATABASE;
    }

    public String password() {
        return password;
    }

    /** An option file that logs the {@code mysql} or {@code mariadb} client in. */
    public Path clientFile() {
        return folder().resolve("client.cnf");
    }

    @Override
    List<String> prepare(PidFile pidFile) throws IOException {
        ServerProgram program = program();
        if (!Files.exists(data(program.product()))) {
            initialise(program);
        }
        Files.writeString(clientFile(), """
                [client]
                host=%s
                port=%d
                user=%s
                password=%s
                [mysql]
                database=%s
                """.formatted(HOST, port(), USER, password, DATABASE));
        Path setUp = Files.writeString(folder().resolve("init.sql"), """
                CREATE DATABASE IF NOT EXISTS %1$s;
                CREATE USER IF NOT EXISTS %2$s@'%3$s';
                ALTER USER %2$s@'%3$s' IDENTIFIED BY '%4$s';
                GRANT ALL ON *.* TO %2$s@'%3$s' WITH GRANT OPTION;
                """.formatted(DATABASE, USER, HOST, password));
        List<String> command = server(program, data(program.product()));
        command.addAll(List.of("--bind-address=" + HOST, "--port=" + port(), "--pid-file=" + pidFile.path()));
        // With no socket file and no host names, nobody can log in as root@localhost, which has no password.
        // Nor does the folder's path have to fit the hundred bytes of a socket's.
        command.addAll(List.of("--socket=", "--skip-name-resolve", "--loose-mysqlx=OFF", "--init-file=" + setUp));
        command.addAll(options);
        return command;
    }

    /** The server sends its handshake only after it has run its init file. */
    @Override
    boolean isReady(Socket connection) throws IOException {
        return connection.getInputStream().read() >= 0;
    }

    @Override
    ServerProgram program() {
        Optional<ServerProduct> dataProduct = dataProduct();
        try {
            return ServerProgram.require(dataProduct.map(List::of).orElse(PRODUCTS));
        } catch (SettingsException missing) {
            String why = dataProduct
                    .map(product -> data(product) + " opens only with the product that made it: ")
                    .orElse("");
            throw new SettingsException(why + missing.getMessage());
        }
    }

    /** The product that created the data, if there is any. MySQL and MariaDB can corrupt each other's files. */
    Optional<ServerProduct> dataProduct() {
        return PRODUCTS.stream().filter(product -> Files.exists(data(product))).findFirst();
    }

    private Path data(ServerProduct product) {
        return folder().resolve(product.folderName() + "-data");
    }

    private String storedPassword() {
        Path file = folder().resolve("password");
        try {
            if (!Files.exists(file) || Files.size(file) == 0) {
                Files.writeString(file, UUID.randomUUID().toString());
            }
            return Files.readString(file).strip();
        } catch (IOException failure) {
            throw new SettingsException("cannot use " + file + ": " + failure);
        }
    }

    /** Initialises a temporary folder and then renames it, so that an interrupted first start leaves no partial data. */
    private void initialise(ServerProgram program) throws IOException {
        try (DirectoryStream<Path> attempts = Files.newDirectoryStream(folder(), UNFINISHED + "*")) {
            for (Path attempt : attempts) {
                Folders.delete(attempt);
            }
        }
        Path fresh = Files.createTempDirectory(folder(), UNFINISHED);
        List<String> command;
        if (program.product() == ServerProduct.MARIADB) {
            // The path is relative because this script splits at spaces. Forced, it needs no resolvable host name.
            command = List.of(
                    mariaDbInstaller(program),
                    "--no-defaults",
                    "--datadir=./" + fresh.getFileName(),
                    "--skip-test-db",
                    "--force");
        } else {
            command = server(program, fresh);
            command.add("--initialize-insecure");
        }
        if (spawn(command).onExit().join().exitValue() != 0) {
            throw failure("could not create its data");
        }
        Files.move(fresh, data(program.product()));
    }

    private static List<String> server(ServerProgram program, Path data) {
        // It refuses to run as root unless told to, and ignores the option for anyone else.
        return new ArrayList<>(List.of(program.file().toString(), "--no-defaults", "--user=root", "--datadir=" + data));
    }

    /** The script that came with this server, which another on PATH may not match. */
    private static String mariaDbInstaller(ServerProgram program) throws IOException {
        Path server = program.file().toRealPath();
        return Stream.of("../bin", "../scripts")
                .map(place -> server.resolveSibling(place)
                        .resolve("mariadb-install-db")
                        .normalize())
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst()
                .orElse("mariadb-install-db");
    }
}
