package dev.plaudit.internal.redis.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.internal.runtime.Deadline;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A script with its keys and arguments. */
public final class ScriptCall {
    private final Script script;
    private final List<String> keys = new ArrayList<>();
    private final List<byte[]> arguments = new ArrayList<>();
    private @Nullable Deadline deadline;

    public ScriptCall(Script script) {
        this.script = script;
    }

    public ScriptCall key(String key) {
        keys.add(key);
        return this;
    }

    public ScriptCall arg(byte[] bytes) {
        arguments.add(bytes);
        return this;
    }

    public ScriptCall arg(String text) {
        return arg(text.getBytes(UTF_8));
    }

    public ScriptCall arg(long number) {
        return arg(Long.toString(number));
    }

    /** For a script that checks the time: it does nothing after this, and then replies with nothing. */
    public ScriptCall notAfter(Deadline last) {
        deadline = last;
        return this;
    }

    @Nullable
    Deadline deadline() {
        return deadline;
    }

    String spanName() {
        return "redis " + script.name();
    }

    boolean grows() {
        return script.access() == Script.Access.GROWS;
    }

    /** @param lastArgument what {@code common.lua} takes from the connection */
    Request toRequest(boolean withSource, byte[] lastArgument) {
        boolean reads = script.access() == Script.Access.READS;
        Request request = withSource
                ? Request.cmd(reads ? Command.EVAL_RO : Command.EVAL).arg(script.source())
                : Request.cmd(reads ? Command.EVALSHA_RO : Command.EVALSHA).arg(script.sha());
        request.arg(keys.size());
        keys.forEach(key -> request.arg(key.getBytes(UTF_8)));
        arguments.forEach(request::arg);
        return request.arg(lastArgument);
    }
}
