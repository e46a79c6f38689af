package dev.plaudit.internal.tools.devserver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.plaudit.internal.tools.devserver.install.ServerProduct;
import dev.plaudit.internal.tools.devserver.install.ServerProgram;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A private Redis or Valkey. It writes nothing to disk unless its options or a SAVE say so. */
public final class RedisServer extends LocalServer {
    private final List<String> options;

    /**
     * @param folder if it holds a {@code redis.conf}, as a sentinel's must, the server reads that first
     * @param options words of the command line, such as {@code "--appendonly", "yes"}
     */
    public RedisServer(Path folder, String... options) {
        super("Redis", folder);
        this.options = List.of(options);
    }

    @Override
    public String url() {
        return "redis://" + HOST + ":" + port();
    }

    @Override
    ServerProgram program() {
        return ServerProgram.require(List.of(ServerProduct.REDIS));
    }

    @Override
    List<String> prepare(PidFile pidFile) {
        List<String> command = new ArrayList<>(List.of(program().file().toString()));
        if (Files.exists(folder().resolve("redis.conf"))) {
            command.add("redis.conf");
        }
        // The pid file knows its server by this argument. A process title would overwrite it, and Java shows no
        // argument that follows an empty one.
        command.addAll(List.of("--pidfile", pidFile.path().toString(), "--set-proc-title", "no"));
        command.addAll(List.of("--bind", HOST, "--port", Integer.toString(port()), "--save", ""));
        command.addAll(options);
        return command;
    }

    @Override
    boolean isReady(Socket connection) throws IOException {
        connection.getOutputStream().write("PING\r\n".getBytes(US_ASCII));
        String reply = new String(connection.getInputStream().readNBytes(5), US_ASCII);
        // Any other refusal, such as NOAUTH, comes from a server that is up.
        return !reply.isEmpty() && !reply.equals("-LOAD");
    }
}
