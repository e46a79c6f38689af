package dev.plaudit.internal.redis.connection;

import io.vertx.redis.client.Response;

/** What a server answers to INFO, or to a section of it. */
public record ServerInfo(String text) {
    static ServerInfo of(Response reply) {
        return new ServerInfo(reply.toString());
    }

    /** Empty if there is none. */
    public String field(String name) {
        String label = "\n" + name + ":";
        int at = text.indexOf(label);
        return at < 0 ? "" : text.substring(at + label.length(), text.indexOf("\r\n", at));
    }

    boolean isReplica() {
        return field("role").equals("slave");
    }
}
