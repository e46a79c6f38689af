package dev.plaudit.internal.redis.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.ArrayList;
import java.util.List;

/** A script with its keys and arguments. */
public final class ScriptCall {
    private final Script script;
    private final List<String> keys = new ArrayList<>();
    private final List<byte[]> arguments = new ArrayList<>();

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

    boolean grows() {
        return script.access() == Script.Access.GROWS;
    }

    Request bySha() {
        return request(script.access() == Script.Access.READS ? Command.EVALSHA_RO : Command.EVALSHA, script.sha());
    }

    Request bySource() {
        return request(script.access() == Script.Access.READS ? Command.EVAL_RO : Command.EVAL, script.source());
    }

    private Request request(Command command, String scriptOrSha) {
        Request request = Request.cmd(command).arg(scriptOrSha).arg(keys.size());
        keys.forEach(key -> request.arg(key.getBytes(UTF_8)));
        arguments.forEach(request::arg);
        return request;
    }
}
